import { execSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { extract } from 'tar'
import { expect, onTestFinished, test } from 'vitest'
import { writeTree } from '../support/simulate'
import { addDependencies, builtProject } from './project'

test('what npm packs predicts and serves outside the checkout', async () => {
  const [project, installed] = [builtProject(), writeTree({})]
  const packed = execSync('npm pack --silent --offline', { cwd: project, encoding: 'utf8' }).trim()
  await extract({ file: join(project, packed), cwd: installed, strip: 1 })
  addDependencies(installed)
  const command = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')).bin.phasecast
  const options = { cwd: installed, env: { HOME: writeTree({}) }, encoding: 'utf8' }

  const install = ['fixtures/lab/playbooks/deploy_cluster.yml', '-i', 'fixtures/inventories/broken-hosted/hosts']
  const predicted = spawnSync(process.execPath, [command, 'predict', ...install], options)
  expect([predicted.status, predicted.stdout]).toEqual([1, expect.stringContaining('Hosted Install will fail')])

  const service = spawn(process.execPath, [command, 'serve'], options)
  onTestFinished(() => void service.kill())
  const [address] = await once(service.stdout, 'data')
  expect(await (await fetch(String(address).trim())).text()).toContain('<title>Phasecast</title>')
})
