import { expect, test } from 'vitest'
import { phasecast, play } from './support'
import { writeTree } from '../support/simulate'

const numbered = (count: number, file: (n: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)))

test.for<[string, RegExp, Record<string, string>]>([
  ['a huge range of hosts', /hosts:1: .*50,000 hosts/, { hosts: 'node[1:99999999]\n' }],
  ['a huge loop', /site.yml:4: .*100,000 items/, { 'site.yml': play('{ping: , with_sequence: count=1900000}') }],
  [
    'a file that includes itself',
    /a.yml:1: .*200 deep/,
    { 'site.yml': play('include_tasks: a.yml'), 'a.yml': '- {include_tasks: a.yml, loop: [1, 2]}' },
  ],
  [
    'files that each import the next twice',
    /20,000 times/,
    {
      'site.yml': play('import_tasks: 0.yml'),
      ...numbered(30, (n) => [`${n}.yml`, n < 29 ? `- import_tasks: ${n + 1}.yml\n`.repeat(2) : '- ping:']),
    },
  ],
  [
    'roles that each need the next twice',
    /20,000 times/,
    {
      'site.yml': '- {hosts: all, roles: [r0]}',
      ...numbered(30, (n) => [`roles/r${n}/meta/main.yml`, n < 29 ? `dependencies: [r${n + 1}, r${n + 1}]` : '']),
    },
  ],
  [
    'deep blocks in a file that imports itself',
    /too deeply nested/,
    {
      'site.yml': play('import_tasks: a.yml'),
      'a.yml': `- ${'{block: ['.repeat(90)}{import_tasks: a.yml}${']}'.repeat(90)}`,
    },
  ],
  [
    'a text that doubles for each item',
    /20,000,000 characters/,
    { 'site.yml': play(`{set_fact: {x: "{{ x | default('a') * 2 }}"}, with_sequence: count=60}`) },
  ],
])('%s is refused in one line, with exit 2', ([, message, files]) => {
  const folder = writeTree({ 'ansible.cfg': '', hosts: 'web1\n', 'site.yml': play('ping:'), ...files })
  const { status, stderr } = phasecast(folder, 'predict', 'site.yml', '-i', 'hosts')
  expect(stderr).toMatch(message)
  expect([status, stderr.trim().split('\n').length]).toEqual([2, 1])
})
