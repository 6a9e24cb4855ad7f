import { chmodSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { serve } from '../service/connect'
import { writeTree } from '../support/simulate'
import { CAP, play } from './support'

const SMALL = { 'ansible.cfg': '', hosts: 'web1\n', 'site.yml': play('ping:') }
const [START] = readFileSync(join(import.meta.dirname, '../samples/recording-v1.jsonl'), 'utf8').split('\n')

const each = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n))
const numbered = (count: number, file: (n: number) => [string, string]) => Object.fromEntries(each(count, file))
const vars = (text: string) => ({ 'group_vars/all.yml': text })
const template = (msg: string) => ({ 'site.yml': play(`debug: ${JSON.stringify({ msg })}`) })
const doubling = (count: number, first: string) =>
  vars(`a: &a0 [${first}]\n${each(count, (n) => `a${n}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`)

/** The refusal, and the files that bring it. A number stands for a file of that many megabytes. */
const CASES: [RegExp, Record<string, string | number>][] = [
  [/hosts:1: .*32 MB/, { hosts: 33 }],
  [/hosts:1: .*1,000,000 characters/, { hosts: `a x=${'1'.repeat(1e6)}` }],
  [/hosts:1: .*50,000 hosts/, { hosts: 'node[1:99999999]' }],
  [/hosts:1: .*1,000 characters/, { hosts: 'a'.repeat(1001) }],
  [/hosts:4999: .*5,000 groups/, { hosts: each(5001, (n) => `[g${n}]`).join('\n') }],
  [/hosts:1: .*1,000,000 host entries/, { hosts: `n[1:40000] ${each(30, (n) => `v${n}=1`).join(' ')}` }],
  [/all.yml:1: .*2,000,000 lines/, vars(`a:\n${'- 1\n'.repeat(2_000_001)}`)],
  [/all.yml:1: .*200 deep/, vars(`a: ${'['.repeat(100_000)}`)],
  [/all.yml:19: .*aliases/, doubling(60, '1')],
  [/all.yml:\d+: .*aliases/, doubling(16, 'x'.repeat(1e6))],
  [/all.yml:\d+: .*indented less/, vars(`a:\n  b: [\n${'1,\n'.repeat(400)}]\n#${'-'.repeat(1e6)}`)],

  [/site.yml:4: .*100,000 items/, { 'site.yml': play('{ping: , with_sequence: count=100001}') }],
  [
    /a.yml:1: .*200 deep/,
    { 'site.yml': play('include_tasks: a.yml'), 'a.yml': '- {include_tasks: a.yml, loop: [1, 2]}' },
  ],
  [
    /too deeply nested/,
    {
      'site.yml': play('import_tasks: a.yml'),
      'a.yml': `- ${'{block: ['.repeat(90)}{import_tasks: a.yml}${']}'.repeat(90)}`,
    },
  ],
  [
    /20,000 times/,
    {
      'site.yml': play('import_tasks: 0.yml'),
      ...numbered(30, (n) => [`${n}.yml`, n < 29 ? `- import_tasks: ${n + 1}.yml\n`.repeat(2) : '- ping:']),
    },
  ],
  [
    /20,000 times/,
    {
      'site.yml': '- {hosts: all, roles: [r0]}',
      ...numbered(30, (n) => [`roles/r${n}/meta/main.yml`, n < 29 ? `dependencies: [r${n + 1}, r${n + 1}]` : '']),
    },
  ],

  [
    /site.yml:4: .*20,000,000 characters/,
    { 'site.yml': play(`{set_fact: {x: "{{ x | d('a') * 2 }}"}, with_sequence: count=60}`) },
  ],
  [/site.yml:4: .*2,000,000 items/, template('{{ range(10**9) | list }}')],
  [/site.yml:4: .*65536 bits/, template('{{ 9 ** (9 ** 9) }}')],
  [/site.yml:4: .*200 levels/, template("{{ ('[' * 10000) | from_json }}")],
  [/site.yml:4: .*100 levels/, template(`{{ ${'('.repeat(5000)}1${')'.repeat(5000)} }}`)],
  [/site.yml:4: .*100 deep/, template('{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}')],
  [/site.yml:4: .*1,000,000 tokens/, template(`{{ [${'1,'.repeat(500_001)}] }}`)],
  [
    /site.yml:4: .*20,000,000 steps/,
    template('{% for a in range(10**5) %}{% for b in range(10**5) %}{% endfor %}{% endfor %}'),
  ],
  [/site.yml:4: .*over 2 seconds/, template("{{ ('a' * 60 ~ '!') is match('(a+)+$') }}")],
  [/site.yml:4: .*1,000,000 rounds/, template("{{ 'a' | password_hash('sha512', 's', rounds=10**9) }}")],

  [/1 GiB/, { recording: 1025 }],
  [/recording:1: .*64 MB/, { recording: 65 }],
  [/5,000,000 events/, { recording: `${START}\n${'{"event":"play","name":""}\n'.repeat(5e6)}` }],
  [/128 MB/, { facts: 129 }],
]

function write(path: string, content: string | number) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, typeof content === 'string' ? content : '')
  if (typeof content === 'number') truncateSync(path, content * 2 ** 20)
}

test('input past each limit is refused under a cap on memory and time, and the service goes on predicting', async () => {
  const { call } = await serve(writeTree({}), { before: CAP })
  const root = writeTree(SMALL)
  const [playbook, hosts] = [join(root, 'site.yml'), join(root, 'hosts')]
  const { id } = await call('workspaces.create', { root, playbook, inventories: [hosts] })

  async function predict(files: Record<string, string | number>) {
    rmSync(join(root, 'group_vars'), { recursive: true, force: true })
    for (const [name, content] of Object.entries({ ...SMALL, ...files })) write(join(root, name), content)
    const [recordings, facts] = ['recording', 'facts'].map((name) => (name in files ? [join(root, name)] : []))
    await call('workspaces.update', { id, settings: { recordings, facts } })
    return call('prediction.predict', { workspace: id, overlay: {} })
  }

  for (const [refusal, files] of CASES) {
    const { problem } = await predict(files)
    expect.soft(`${problem?.span?.file}:${problem?.span?.line}: ${problem?.message}`).toMatch(refusal)
  }
  write(hosts, 9)
  await expect(call('files.read', { workspace: id, path: hosts })).rejects.toMatch(/8 MB/)
  write(hosts, '#!/bin/sh\nyes')
  chmodSync(hosts, 0o755)
  await expect(call('inventoryScripts.run', { workspace: id, path: hosts })).rejects.toMatch(/32 MB/)
  expect((await predict({})).verdict.outcome).toBe('pass')
})
