import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { buildFolder } from '../../electron/service/app-paths'
import { DEPLOY, FIXTURES } from '../support/lab'
import { writeTree } from '../support/simulate'

const phasecast = (...args: string[]) =>
  spawnSync(process.execPath, [join(process.env.PHASECAST_BUILD ?? buildFolder(), 'phasecast.cjs'), ...args], {
    encoding: 'utf8',
  })

const inventory = (name: string) => join(FIXTURES, 'inventories', name, 'hosts')

test('a failure is told with its phase, its marked line and the playbook that restarts it', () => {
  const { status, stdout } = phasecast('predict', DEPLOY, '-i', inventory('broken-hosted'))
  expect(status).toBe(1)
  expect(stdout).toMatch(/^FAIL: Hosted Install will fail/)
  expect(stdout).toMatch(/\d+ \| openshift_hosted_registry_storage_kind=nfs\n +\^+\n/)
  expect(stdout).toContain('playbooks/openshift-hosted/config.yml')
})

test('an extra variable mends it, and the trace has a line for each result', () => {
  const trace = join(writeTree({}), 'trace.jsonl')
  const mend = 'openshift_hosted_registry_storage_kind=hostpath'
  const { status, stdout } = phasecast(
    'predict',
    DEPLOY,
    '-i',
    inventory('broken-hosted'),
    '-e',
    mend,
    '--json',
    '--trace',
    trace,
  )
  const rows = readFileSync(trace, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(status).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'pass', resultCount: rows.length })
  expect(rows.at(-1)).toMatchObject({ path: expect.stringMatching(/^[a-z].*:\d+$/), status: expect.any(String) })
})

test('the plan starts with the prerequisites, and goes past a phase that would fail', () => {
  const { phases } = JSON.parse(phasecast('plan', DEPLOY, '-i', inventory('broken-hosted'), '--json').stdout)
  expect(phases[0].playbook).toBe('playbooks/prerequisites.yml')
  expect(phases.at(-1).id).toBe('web_console')
})

test('unreadable input exits 2 with the file and the line, and no stack trace', () => {
  const hosts = join(writeTree({ hosts: '[masters]\na\n[nodes\nb\n' }), 'hosts')
  const { status, stderr } = phasecast('predict', DEPLOY, '-i', hosts)
  expect(status).toBe(2)
  expect(stderr).toContain(`${hosts}:3:`)
  expect(stderr).not.toMatch(/^\s+at /m)
})

test('something unsupported exits 3 and is named', () => {
  const folder = writeTree({ 'site.yml': '- { hosts: all, tasks: [{ acme.cloud.server: {} }] }' })
  const { status, stdout } = phasecast('predict', join(folder, 'site.yml'), '-i', 'a,')
  expect(status).toBe(3)
  expect(stdout).toContain('acme.cloud.server')
})

test.each([
  [['predict', DEPLOY], 'name the inventory'],
  [['predict', DEPLOY, '-i', 'a,', '--colour'], '--colour'],
  [['predict', 'absent.yml', '-i', 'a,'], 'There is no playbook'],
  [['predcit'], 'Did you mean "predict"?'],
])('the wrong call %j exits 2', (args, said) => {
  expect(phasecast(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(said) })
})
