import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { simulateTree, writeTree } from '../support/simulate'
import { phasecast, play } from './support'

const [WHOLE = '', INLINE = ''] = ['whole', 'inline'].map((name) =>
  readFileSync(join(import.meta.dirname, `../cases/vault/${name}.yml`), 'utf8'),
)

function withPassword(password: string | Uint8Array) {
  const site = play('fail: {msg: "It is {{ token }}"}')
  const folder = writeTree({ hosts: 'web1', 'group_vars/all.yml': WHOLE, 'site.yml': site, password })
  return phasecast(folder, 'predict', 'site.yml', '-i', 'hosts', '--vault-password-file', 'password')
}

test('a password file with a Windows line end opens the vault, and what it holds is masked', () => {
  const { status, stdout } = withPassword('open sesame\r\n')
  expect(status).toBe(1)
  expect(stdout).toContain('It is ********')
  expect(stdout).not.toContain('from-a-file')
})

test.for<[string, string | Uint8Array, RegExp]>([
  ['is wrong', 'shut sesame\n', /all.yml:1: The vault password .* does not open/],
  ['is empty', '\n', /password:1: .*empty/],
  ['has a byte-order mark', '\ufeffopen sesame\n', /password:1: .*byte-order mark/],
  ['is UTF-16', Buffer.from('\ufeffopen sesame\r\n', 'utf16le'), /password:1: .*UTF-16/],
])('a password that %s is refused, as Ansible would refuse it', ([, password, message]) => {
  expect(withPassword(password)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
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
