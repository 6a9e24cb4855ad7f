import { expect, test } from 'vitest'
import { simulateTree } from '../support/simulate'

const play = (tasks: string, rest = '') => `- hosts: all\n  gather_facts: false\n${rest}  tasks:\n${tasks}`

test('the cause is the inventory line, through a default, a fact that a task set and a template', async () => {
  const { verdict } = await simulateTree({
    hosts: 'web1\n[all:vars]\ncolour=blue\nstorage_kind=nfs\n',
    'roles/r/defaults/main.yml': 'l_kind: "{{ storage_kind | upper }}"',
    'roles/r/tasks/main.yml': `- set_fact: { chosen: "{{ l_kind }}", paint: "{{ colour }}" }
- fail: { msg: no such backend }
  when: chosen == 'NFS'`,
    'site.yml': '- { hosts: all, gather_facts: false, roles: [r] }',
  })
  expect(verdict.failure).toMatchObject({
    path: 'roles/r/tasks/main.yml:2',
    hosts: ['web1'],
    message: 'no such backend',
  })
  expect(verdict.failure?.causes).toMatchObject([{ name: 'storage_kind', kind: 'variable', line: 4 }])
  expect(verdict.failure?.chain.map(({ text }) => text.split(' ')[0])).toEqual([
    'The',
    'chosen',
    'l_kind',
    'storage_kind',
  ])
})

test('a variable that nothing sets is named', async () => {
  const { verdict } = await simulateTree({ 'site.yml': play('  - debug: { msg: "{{ cluster_name }}" }') })
  expect(verdict.failure?.causes[0]).toMatchObject({ name: 'cluster_name', kind: 'missing-variable' })
})

test('a group that stays empty leads back to the group that the inventory lacks', async () => {
  const { verdict } = await simulateTree({
    'site.yml': play(`  - add_host: { name: "{{ item }}", groups: to_configure }
    with_items: "{{ groups.database | default([]) }}"
  - debug: { msg: "{{ groups.to_configure[0] }}" }`),
  })
  expect(verdict.failure?.causes[0]).toMatchObject({ name: 'database', kind: 'missing-group' })
})

test('under no_log the cause is given and the secret is not', async () => {
  const { verdict } = await simulateTree({
    hosts: 'web1\n[all:vars]\nregistry_password=hunter2-planted\n',
    'site.yml': play(`  - fail: { msg: "{{ registry_password }} is refused" }\n    no_log: true`),
  })
  expect(verdict.failure?.causes[0]).toMatchObject({ name: 'registry_password', line: 3 })
  expect(JSON.stringify(verdict)).not.toContain('hunter2')
})

test('a loop over a bare variable blames the version of Ansible, and works on the version that it was written for', async () => {
  const files = {
    'site.yml': `- hosts: localhost
  gather_facts: false
  tasks:
  - add_host: { name: "{{ item }}", groups: everyone }
    with_items: groups.all | default([])
- hosts: everyone`,
  }
  const { verdict } = await simulateTree(files, { ansibleVersion: '2.3.2' })
  expect(verdict.failure).toMatchObject({ hosts: ['groups.all | default([])'], causes: [{ name: 'ansible_version' }] })
  expect((await simulateTree(files, { ansibleVersion: '2.1.6' })).verdict.outcome).toBe('pass')
})

test('three unrelated mistakes show as three, without the echoes of the first', async () => {
  const { verdict } = await simulateTree({
    hosts: 'web1\n[all:vars]\nsize=huge\nzone=moon\nport=80\n',
    'site.yml': play(`  - set_fact: { bytes: "{{ {'small': 1}[size] }}" }
  - assert: { that: bytes | int > 0 }
  - { fail: { msg: still no size }, when: size == 'huge' }
  - assert: { that: zone == 'earth' }
  - { fail: { msg: port is taken }, when: port == 80 }`),
  })
  expect([verdict.failure, ...verdict.laterFailures].map((failure) => failure?.causes[0]?.name)).toEqual([
    'size',
    'zone',
    'port',
  ])
})

test.each([
  ['ansible_become=ture', '2.9.13', 'ansible_become'],
  ['ansible_become=ture', '2.9.6', undefined],
  ['ansible_port=22,', '2.7.10', 'ansible_port'],
  ['ansible_user={{ admin }}', '2.9.13', 'ansible_user'],
  ['ansible_connection=mitogen_ssh', '2.9.13', undefined],
])('the connection setting %s on Ansible %s is blamed as %s, and only once', async (line, ansibleVersion, name) => {
  const files = { hosts: `web1\n[all:vars]\n${line}\n`, 'site.yml': play('  - debug:\n  - ping:') }
  const { verdict } = await simulateTree(files, { ansibleVersion })
  expect(verdict.failure?.causes.find((cause) => cause.line === 3)?.name).toBe(name)
  expect(verdict).toMatchObject({ outcome: name ? 'fail' : 'pass', laterFailures: [] })
})

test("a later failure that a host's answer decides is not blamed on the unset switch that let it run", async () => {
  const { verdict } = await simulateTree({
    hosts: 'web1\n[all:vars]\nsize=huge\n',
    'site.yml': play(`  - copy: { dest: /etc/console.conf, content: "{{ {'small': 1}[size] }}" }
  - { stat: { path: /etc/console.conf }, register: found }
  - when: console_install | default(true)
    block:
      - { name: Report console errors, fail: { msg: Console install failed. }, when: not found.stat.exists }
  - { fail: { msg: Set licence_server. }, when: licence_server is not defined }`),
  })
  expect(verdict.laterFailures.map(({ message }) => message)).toEqual(['Set licence_server.'])
})
