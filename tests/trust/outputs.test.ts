import { execFileSync, spawnSync } from 'node:child_process'
import { constants, existsSync, openSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyFix } from '../../electron/cli/apply-fix'
import { writeAtomically } from '../../electron/service/store'
import { writeTree } from '../support/simulate'
import { phasecast, play, PROGRAM } from './support'

const RECORDING = readFileSync(join(import.meta.dirname, '../samples/recording-v1.jsonl'), 'utf8')
const LOG = 'PLAY [a] ***\n\nTASK [b] ***\nok: [web1]\n'

test('a report that a full disk cuts short is an error', ({ skip }) => {
  skip(!existsSync('/dev/full'), 'this system has no /dev/full')
  const { status, stderr } = spawnSync(process.execPath, [PROGRAM, '--help'], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  })
  expect([status, String(stderr)]).toEqual([2, 'phasecast: the output is incomplete: the disk is full\n'])
})

test.for([
  ['predict', 'site.yml', '-i', 'hosts', '--trace', './hosts'],
  ['predict', 'site.yml', '-i', 'web1,', '-e', '@hosts', '--trace', 'hosts'],
  ['predict', 'site.yml', '-i', 'web1,', '--vault-id', 'hosts', '--trace', 'hosts'],
  ['bundle', 'export', 'site.yml', '-i', 'hosts', '-o', 'hosts'],
])('%s %s %s %s %s does not write over a file that it reads', (args) => {
  const folder = writeTree({ 'ansible.cfg': '', hosts: 'web1\n', 'site.yml': play('ping:') })
  expect(phasecast(folder, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('Name another') })
  expect(readFileSync(join(folder, 'hosts'), 'utf8')).toBe('web1\n')
})

test.for([
  ['import', 'log', '-o', 'newer'],
  ['record', '-o', 'newer', '--', 'true'],
])('%s leaves a recording from a newer version as it is', (args) => {
  const newer = RECORDING.replace(/"version": ?1/, '"version":2')
  const folder = writeTree({ log: LOG, newer })
  expect(phasecast(folder, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('version 2') })
  expect(readFileSync(join(folder, 'newer'), 'utf8')).toBe(newer)
})

test('an import keeps what the recorder wrote under the same name', () => {
  const folder = writeTree({ log: LOG, first: RECORDING })
  expect(phasecast(folder, 'import', 'log', '-o', 'first').stdout).toContain('.first.before-import')
  expect(readFileSync(join(folder, '.first.before-import'), 'utf8')).toBe(RECORDING)
})

test('a second fix keeps the copy that the first one left', () => {
  const folder = writeTree({ hosts: 'a' })
  const file = join(folder, 'hosts')
  for (const insert of 'bc') applyFix({ title: 'Rename', edits: [{ file, offset: 0, remove: 1, insert }] })
  const kept = ['.hosts.before-fix', '.hosts.before-fix.2', 'hosts']
  expect(kept.map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([...'abc'])
})

test('a pipe or a device is written to, and not replaced by a file', () => {
  const pipe = join(writeTree({}), 'pipe')
  execFileSync('mkfifo', [pipe])
  const reader = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK)
  writeAtomically(pipe, 'text')
  expect([statSync(pipe).isFIFO(), readFileSync(reader, 'utf8')]).toEqual([true, 'text'])
})
