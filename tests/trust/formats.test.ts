import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { create } from 'tar'
import { expect, test, vi } from 'vitest'
import { importRuns } from '../../electron/service/runs'
import { createWorkspace } from '../../electron/service/workspaces'
import { placementDocument } from '../../electron/shell/placement'
import { DEPLOY, FIXTURES, LAB } from '../support/lab'
import { writeTree } from '../support/simulate'

const PROJECT = join(import.meta.dirname, '../..')
const SAMPLES = join(PROJECT, 'tests/samples')

test("the sample of the window's place opens", () => {
  vi.stubEnv('PHASECAST_HOME', writeTree({ 'window.json': readFileSync(join(SAMPLES, 'home-v1/window.json')) }))
  expect(placementDocument().read()).toEqual({ bounds: { x: 40, y: 20, width: 1280, height: 800 }, maximized: true })
})

async function importSample(version: string | undefined) {
  const [home, runs] = [writeTree({}), writeTree({})]
  vi.stubEnv('PHASECAST_HOME', home)
  cpSync(join(SAMPLES, 'carried-runs-v1'), runs, { recursive: true })
  if (version) writeFileSync(join(runs, 'version'), version)
  await create({ file: join(home, 'runs.tar'), cwd: runs }, ['version', '0001'])
  const inventories = [join(FIXTURES, 'inventories/lab/hosts')]
  const workspace = await createWorkspace({ root: LAB, playbook: DEPLOY, inventories })
  const plan = [{ id: 'etcd', title: 'etcd Install', playbook: 'playbooks/openshift-etcd/config.yml' }]
  return importRuns(workspace, plan, join(home, 'runs.tar'))
}

test("the sample of the exported script's archive opens, and a newer one is refused", async () => {
  expect(await importSample(undefined)).toMatchObject([{ origin: 'script', result: { outcome: 'complete' } }])
  await expect(importSample('2\n')).rejects.toThrow(/newer Phasecast/)
})

test('each format that the manual lists has its sample', () => {
  const [, table = ''] = readFileSync(join(PROJECT, 'docs/stored-data.md'), 'utf8').split('| Format')
  const named = [...table.matchAll(/`([\w.-]+)`/g)].map(([, name]) => name!)
  expect(named.length).toBeGreaterThan(5)
  expect(named.filter((name) => !existsSync(join(SAMPLES, name)))).toEqual([])
})
