import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { RECORDER_SOURCE } from '../../electron/service/recorder'
import { realVersion } from '../support/real-ansible'
import { writeTree } from '../support/simulate'
import { LOCAL } from './support'

const BIN = resolve(process.env.PHASECAST_BUILD ?? 'dist', 'phasecast.cjs')
const LOG = 'PLAY [Web] ***\nTASK [Log in] ***\nfatal: [web1]: FAILED! => {"msg": "hunter2 refused"}\n'

function phasecast(folder: string, ...args: string[]) {
  const env = { ...process.env, PHASECAST_HOME: join(folder, 'home') }
  return spawnSync(process.execPath, [BIN, ...args], { cwd: folder, env, encoding: 'utf8' })
}

describe('phasecast import', () => {
  const files = { 'run.log': LOG, hosts: 'web1 site_password=hunter2\n' }

  test('says how the run went, and writes a private recording without secrets', () => {
    const folder = writeTree(files)
    const { status, stdout } = phasecast(folder, 'import', 'run.log', '-i', 'hosts', '-o', 'run.jsonl')
    expect([status, stdout.split('\n')[0]]).toEqual([0, 'The run failed at "Log in" on web1 (1 task result).'])
    expect(statSync(join(folder, 'run.jsonl')).mode & 0o777).toBe(0o600)
    expect(readFileSync(join(folder, 'run.jsonl'), 'utf8')).toContain('"******** refused"')
  })

  test.for([
    ['an output that is another kind of file', ['run.log', '-o', 'hosts'], 'hosts exists and is not a recording'],
    ['a log that is none', ['hosts', '-o', 'out'], 'neither a recording nor the output'],
    ['a log that is missing', ['gone.log', '-o', 'out'], 'There is no log gone.log'],
    ['no output', ['run.log'], 'name the recording'],
  ] as const)('refuses %s, and writes nothing', ([, args, message]) => {
    const folder = writeTree(files)
    expect(phasecast(folder, 'import', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) })
    expect(readFileSync(join(folder, 'hosts'), 'utf8')).toBe(files.hosts)
    expect(existsSync(join(folder, 'out'))).toBe(false)
  })
})

describe('phasecast record', () => {
  test.skipIf(!realVersion)("passes on Ansible's exit code, and notes an error that ends Ansible itself", () => {
    const folder = writeTree({
      hosts: `web1 ${LOCAL}\n`,
      'site.yml':
        '- hosts: all\n  gather_facts: false\n  tasks:\n    - {debug: {}, changed_when: true, notify: Nobody}\n',
    })
    const { status, stderr } = phasecast(
      folder,
      'record',
      '-o',
      'my run.jsonl',
      '--',
      'ansible-playbook',
      '-i',
      'hosts',
      'site.yml',
    )
    expect(status).toBe(1)
    expect(stderr).toContain('The run failed at "debug" (Ansible stopped with exit code 1). Recorded in my run.jsonl.')
  })

  test("passes on Ansible's exit code though a full disk cut the recording's first line", () => {
    const cutShort = `printf '{"event":"sta' >>"$PHASECAST_RECORDING"; exit 4`
    const { status, stderr } = phasecast(writeTree({}), 'record', '-o', 'out', '--', 'sh', '-c', cutShort)
    expect([status, stderr]).toEqual([4, expect.stringContaining('The recording out is incomplete')])
  })

  test('names a program that is not there, and leaves no file', () => {
    const folder = writeTree({})
    const { status, stderr } = phasecast(folder, 'record', '-o', 'out', '--', 'no-such-ansible')
    expect([status, existsSync(join(folder, 'out'))]).toEqual([2, false])
    expect(stderr).toContain('There is no no-such-ansible on PATH')
  })

  test('hands out the recorder as one file', () => {
    const folder = writeTree({})
    phasecast(folder, 'record', '--copy-to', 'stick')
    expect(readFileSync(join(folder, 'stick/phasecast_recorder.py'), 'utf8')).toBe(RECORDER_SOURCE)
  })
})
