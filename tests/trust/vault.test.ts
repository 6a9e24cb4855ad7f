import { spawnSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { configuredPasswords, readPasswordFile } from '../../electron/service/vault/password-files'
import { passwordsOf } from '../../electron/service/vault/passwords'
import { simulateTree, writeTree } from '../support/simulate'
import { optionsIn, phasecast, play, PROGRAM } from './support'

const [WHOLE = '', INLINE = ''] = ['whole', 'inline'].map((name) =>
  readFileSync(join(import.meta.dirname, `../cases/vault/${name}.yml`), 'utf8'),
)

const PREDICT = ['predict', 'site.yml', '-i', 'hosts']
const SCRIPT = '#!/bin/sh\ntouch ran\necho open sesame\n'

const siteWith = (files: Record<string, string | Uint8Array>) =>
  writeTree({
    hosts: 'web1',
    'group_vars/all.yml': WHOLE,
    'site.yml': play('fail: {msg: "It is {{ token }}"}'),
    ...files,
  })

test('a password file with a Windows line end opens the vault, and what it holds is masked', () => {
  const folder = siteWith({ password: 'open sesame\r\n', other: 'shut' })
  const { status, stdout } = phasecast(folder, ...PREDICT, '--vault-password-file', 'other', '--vault-id', 'a@password')
  expect(status).toBe(1)
  expect(stdout).toContain('It is ********')
  expect(stdout).not.toContain('from-a-file')
})

test('each vault id that names the prompt is asked for', () => {
  const args = [PROGRAM, ...PREDICT, '--vault-id', 'a@prompt', '--vault-id', 'prompt']
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    ...optionsIn(siteWith({})),
    input: 'shut\nopen sesame \n',
  })
  expect(stderr).toBe('Vault password (a): \nVault password: \n')
  expect(stdout).toContain('It is ********')
})

test("the password file of the tree's ansible.cfg is read where the control host is here", () => {
  const folder = siteWith({ 'ansible.cfg': '[defaults]\nvault_password_file = .word\n', '.word': 'open sesame' })
  expect(phasecast(folder, ...PREDICT).stdout).toContain('It is ********')
  const workspace = { id: 'a', root: folder, controlHost: 'here' }
  const others = [{}, { controlHost: 'elsewhere' }, { untrusted: true }]
  expect(others.map((other) => passwordsOf({ ...workspace, ...other }))).toEqual([['open sesame'], [], []])
})

test('the environment outranks ansible.cfg, a script is never run, and a missing file is named', () => {
  const config = '[defaults]\nvault_password_file = gone\nvault_identity_list = a@one, b@prompt, script\n'
  const folder = writeTree({ 'ansible.cfg': config, one: '1', two: '2', script: SCRIPT })
  chmodSync(join(folder, 'script'), 0o755)
  expect(() => configuredPasswords(folder)).toThrow(/vault_password_file in .*ansible.cfg names .*gone, which does not/)
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('HOME', folder).stubEnv('ANSIBLE_VAULT_PASSWORD_FILE', '~/two')
  expect(configuredPasswords(folder)).toEqual(['1', '2'])
})

test('a password file is read byte for byte, and refused where Ansible would refuse it', () => {
  const folder = writeTree({
    marked: '\ufeff#!a\xa0\n',
    latin: Buffer.from('é\n', 'latin1'),
    empty: '\n',
    runnable: 'a',
  })
  const read = (name: string) => readPasswordFile(join(folder, name))
  chmodSync(join(folder, 'runnable'), 0o755)
  expect(['marked', 'latin'].map(read)).toEqual(['\ufeff#!a\xa0', '\udce9'])
  expect(() => read('empty')).toThrow(/empty/)
  expect(() => read('runnable')).toThrow(/chmod -x/)
})

test.for<[string, RegExp]>([
  ['shut sesame', /does not open this file\.$/],
  ['\ufeffopen sesame', /byte-order mark/],
])('the password %j is refused with its cause', async ([password, message]) => {
  const files = { 'group_vars/all.yml': WHOLE, 'site.yml': play('ping:') }
  await expect(simulateTree(files, { vaultPasswords: [password] })).rejects.toThrow(message)
})

test('a damaged value fails only the task that reads it', async () => {
  const vars = { 'group_vars/all.yml': INLINE.replace('633033', '63303') }
  const unread = await simulateTree({ ...vars, 'site.yml': play('ping:') })
  const read = await simulateTree({ ...vars, 'site.yml': play('debug: {msg: "{{ token }}"}') })
  expect(unread.verdict.outcome).toBe('pass')
  expect(read.verdict.failure?.message).toContain('damaged')
})

test.for([
  [
    'a task whose failure was ignored',
    WHOLE,
    play('{command: "start {{ token }}", register: r, ignore_errors: true}', '{fail: , when: r is failed}'),
  ],
  [
    'a file that a task did not get to write',
    WHOLE,
    play(
      'copy: {dest: /tmp/made, content: "{{ token }}"}',
      '{stat: {path: /tmp/made}, register: r}',
      '{fail: , when: not r.stat.exists}',
    ),
  ],
  [
    'the choice of a vars file',
    INLINE,
    play('{include_vars: "{{ item }}", with_first_found: ["{{ token }}.yml"]}', 'debug: {msg: "{{ chosen }}"}'),
  ],
])('a locked vault gives no failure through %s', async ([, vault, site]) => {
  const { verdict } = await simulateTree({ 'group_vars/all.yml': vault!, 'site.yml': site! })
  expect(verdict).toMatchObject({ outcome: 'pass', failure: undefined })
  expect(JSON.stringify(verdict.assumptions)).toContain('vault')
})
