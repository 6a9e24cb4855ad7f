import { expect, test } from 'vitest'
import { simulateTree, writeTree } from '../support/simulate'

const predictTasks = async (tasks: string, request = {}) =>
  (await simulateTree({ 'site.yml': `- hosts: all\n  tasks:\n${tasks}` }, request)).verdict

const assumed = (verdict: { assumptions: readonly { text: string }[] }) =>
  verdict.assumptions.map(({ text }) => text).join('\n')

test('a failure that rests on an unknown value is an assumption', async () => {
  const verdict = await predictTasks(
    `  - { name: Check the day, fail: null, when: "lookup('pipe', 'date') != 'Monday'" }`,
  )
  expect(verdict.outcome).toBe('pass')
  expect(assumed(verdict)).toMatch(/"Check the day" does not fail.*pipe/)
})

test('a failure that rests on a made-up address is an assumption until the address is stated', async () => {
  const tasks = `  - set_fact: { address: "{{ ansible_default_ipv4.address }}" }
  - assert: { that: "address.startswith('10.')" }`
  expect(assumed(await predictTasks(tasks))).toContain('ansible_default_ipv4')
  const folder = writeTree({ 'facts.json': '{"web1": {"ansible_default_ipv4": {"address": "192.0.2.1"}}}' })
  const stated = await predictTasks(tasks, { facts: [`${folder}/facts.json`] })
  expect(stated.failure?.causes[0]).toMatchObject({ name: 'ansible_default_ipv4', kind: 'fact' })
})

test('a missing variable fails even beside a made-up value', async () => {
  const verdict = await predictTasks('  - debug: { msg: "{{ ansible_default_ipv4.address }}:{{ api_port }}" }')
  expect(verdict.failure?.causes[0]?.name).toBe('api_port')
})

test.each([
  ['a module of a collection', '  - acme.cloud.server: { name: a }', "the module 'acme.cloud.server'"],
  ['a filter of a collection', '  - debug: { msg: "{{ 1 | acme.maths.double }}" }', 'acme.maths.double'],
  ['an include with an unknown name', `  - include_tasks: "{{ lookup('pipe', 'ls') }}"`, 'an include whose name'],
])('%s makes the outcome unknown and is named', async (_what, tasks, named) => {
  const verdict = await predictTasks(`${tasks}\n  - debug: { msg: "{{ perhaps_set_by_it | default(1) }}" }`)
  expect(verdict.outcome).toBe('unknown')
  expect(verdict.unsupported[0]?.text).toContain(named)
})

test('a variable that an unsupported module may have set is not called undefined', async () => {
  const verdict = await predictTasks('  - acme.cloud.server_facts: {}\n  - debug: { msg: "{{ servers }}" }')
  expect(verdict).toMatchObject({ outcome: 'unknown', failure: undefined })
})

test('includes that never end are refused', async () => {
  const files = {
    'site.yml': '- { hosts: all, tasks: [{ include_tasks: again.yml }] }',
    'again.yml': '- include_tasks: again.yml',
  }
  await expect(simulateTree(files)).rejects.toThrow('nested more than 200 deep')
})

test('variables that refer to each other fail as in Ansible', async () => {
  const verdict = await predictTasks('  - { debug: { msg: "{{ a }}" }, vars: { a: "{{ b }}", b: "{{ a }}" } }')
  expect(verdict.failure?.message).toContain('recursive loop detected')
})

test('a password that a locked vault may set holds back no task', async () => {
  const { verdict } = await simulateTree({
    hosts: 'web1 ansible_become_pass="{{ vault_sudo }}"\n',
    'group_vars/all.yml': `$ANSIBLE_VAULT;1.1;AES256\n${Buffer.from(`00\n00\n${'00'.repeat(16)}`).toString('hex')}\n`,
    'site.yml': '- { hosts: all, gather_facts: false, tasks: [{ fail: { msg: reached } }] }',
  })
  expect(verdict.failure?.message).toBe('reached')
})
