import { expect, test } from 'vitest'
import { inventoryFrom, TEMPLATES } from '../../electron/service/setup/templates'
import { runQuery } from '../../simulator/queries'
import { DEPLOY } from '../support/lab'
import { simulate, simulateTree, writeTree } from '../support/simulate'

const SITE = `
- hosts: all
  gather_facts: false
  tasks:
    - name: Log in with {{ oreg_auth_password }}
      command: docker login --creds me:{{ oreg_auth_password }} mirror
    - name: Write the settings
      copy: { dest: /etc/app.conf, content: "user me\\nword {{ oreg_auth_password }}\\n" }
    - name: Keep quiet
      set_fact: { hidden: unnamed-secret }
      no_log: true
    - name: Only on web2
      debug: { msg: "{{ item }}" }
      loop: [one, two]
      when: inventory_hostname == 'web2'
`
const simulation = () =>
  simulateTree({ 'site.yml': SITE, hosts: 'web1\nweb2\n[all:vars]\noreg_auth_password=planted-secret\n' })
const ALL = { search: '', skipped: true }

test('the task browser pages, filters and searches', async () => {
  const simulated = await simulation()
  const find = (filter: object, start = 0, end = 99) =>
    runQuery(simulated, 'task-results', { filter: { ...ALL, ...filter }, start, end })
  expect(await find({}, 2, 3)).toMatchObject({
    total: 8,
    firstFailed: -1,
    rows: [{ name: 'Write the settings', host: 'web1' }],
  })
  expect((await find({ skipped: false })).total).toBe(7)
  expect((await find({ host: 'web2', search: 'COPY app.conf' })).rows).toMatchObject([{ name: 'Write the settings' }])
  expect((await find({ search: 'unnamed' })).total).toBe(0)
})

test('the task browser shows rendered files and arguments, and no secret', async () => {
  const simulated = await simulation()
  const { rows } = await runQuery(simulated, 'task-results', { filter: ALL, start: 0, end: 99 })
  const details = await Promise.all(rows.map((row) => runQuery(simulated, 'task-detail', row)))
  expect(details[2]?.files).toEqual([{ path: '/etc/app.conf', text: 'user me\nword ********\n' }])
  expect(details[6]?.conditions).toEqual(["inventory_hostname == 'web2'"])
  expect(details[7]?.args).toEqual({ text: '- msg: one\n- msg: two' })
  expect(JSON.stringify([rows, details])).not.toMatch(/planted-secret|unnamed-secret/)
})

test('the hosts table tells stated sizes from assumed ones, and shows no made-up address', async () => {
  const facts = { 'infra.example.com': { ansible_memtotal_mb: 8192, ansible_default_ipv4: { address: '10.0.0.7' } } }
  const folder = writeTree({ hosts: inventoryFrom('one-master'), 'facts.json': JSON.stringify(facts) })
  const simulated = await simulate({
    playbook: DEPLOY,
    inventories: [`${folder}/hosts`],
    facts: [`${folder}/facts.json`],
  })
  const { hosts, appsDomain } = await runQuery(simulated, 'hosts', undefined)
  expect(appsDomain).toBe('apps.example.com')
  expect(hosts.slice(0, 2)).toMatchObject([
    { groups: ['masters', 'etcd', 'nodes'], address: undefined, memory: { source: 'modelled' } },
    { nodeGroup: 'node-config-infra', address: '10.0.0.7', memory: { bytes: 8 * 1024 ** 3, source: 'stated' } },
  ])
})

test.each(TEMPLATES)('the %s template passes on the lab', async (template) => {
  const folder = writeTree({ hosts: inventoryFrom(template) })
  const { verdict } = await simulate({ playbook: DEPLOY, inventories: [`${folder}/hosts`] })
  expect([verdict.outcome, verdict.failure]).toEqual(['pass', undefined])
})
