import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runQuery } from '../../simulator/queries'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate, simulateTree } from '../support/simulate'

const hosts = join(FIXTURES, 'inventories/lab/hosts')

const edited = (from: string, to: string) =>
  simulate({
    playbook: DEPLOY,
    inventories: [hosts],
    overlay: { [hosts]: readFileSync(hosts, 'utf8').replace(from, to) },
  })

test.each([
  ['storage_kind=hostpath', 'storage_kind=nfs', 'Add an nfs group with master.lab.example.com'],
  ['deployment_type=origin', 'deployment_type=orgin', 'Change openshift_deployment_type to origin'],
  [
    'deployment_type=origin',
    'deployment_type=origin\nopenshift_deployment_type=orgin',
    'Change openshift_deployment_type to origin',
  ],
  [' openshift_node_group_name=node-config-compute', '', 'Put node1.lab.example.com in node-config-compute'],
  [
    "{'node-role.kubernetes.io/master': 'true'}",
    "{'region': 'infra'}",
    'Have openshift_web_console_nodeselector select the infra nodes',
  ],
])('with %j written as %j, the fix is offered and its simulation passes', async (from, to, title) => {
  const simulation = await edited(from, to)
  const {
    fixes: [fix],
    path,
  } = simulation.verdict.failure!
  expect(fix?.title).toBe(title)
  const check = await runQuery(simulation, 'check-fix', { fix: fix!, subject: path! })
  expect(check).toEqual({ clears: true, text: 'Simulated: it clears this, and the install then passes.' })
})

test('an edit that does not help is said not to', async () => {
  const simulation = await edited('storage_kind=hostpath', 'storage_kind=nfs')
  const fix = { title: 'Add a comment', edits: [{ file: hosts, offset: 0, remove: 0, insert: '# mended\n' }] }
  expect(await runQuery(simulation, 'check-fix', { fix, subject: simulation.verdict.failure!.path! })).toMatchObject({
    clears: false,
  })
})

test('a fix for a finding does not take the blame for the failure that was there before', async () => {
  const simulation = await edited('storage_kind=hostpath', 'storage_kind=nfs\nopenshift_master_api_prot=443')
  const { fixes, key } = simulation.verdict.findings.find(({ id }) => id === 'mistyped-variable')!
  const { text } = await runQuery(simulation, 'check-fix', { fix: fixes[0]!, subject: key })
  expect(text).toBe('Simulated: it clears this, but Hosted Install still fails as before.')
})

test('a missing variable that the inventory misspells is renamed', async () => {
  const { verdict } = await simulateTree({
    hosts: 'web1\n[all:vars]\ncluster_nmae=east\n',
    'site.yml': '- { hosts: all, tasks: [{ debug: { msg: "{{ cluster_name }}" } }] }',
  })
  expect(verdict.failure?.fixes[0]?.title).toBe('Rename cluster_nmae to cluster_name')
})

const appended = (more: string) => Buffer.concat([Buffer.from('[web]\nweb1\n'), Buffer.from(more, 'utf16le')])

test.for<[string, string | Buffer, number, string]>([
  ['no-break spaces', '[web]\nweb1 port=1\nweb2\xa0port=1\nweb3\xa0port=1\n', 3, 'Use plain spaces'],
  ['a dash in a range', '[web]\nweb–[1:3]\n', 2, 'Use plain dashes and signs'],
  ['a dash in YAML', 'web:\n  hosts:\n    web–1:\n', 3, 'Use plain dashes and signs'],
  ['a header without its bracket', '[web]\nweb1\ndb]\ndb1\n', 3, 'Open the header'],
  ['lines that PowerShell added', appended('web2 port=1\r\nweb3 port=1\r\n'), 3, 'Save the file as UTF-8'],
])('hosts that are unreachable through %s are blamed on their line, with one fix', async ([, hosts, line, title]) => {
  const simulation = await simulateTree({ 'site.yml': '- { hosts: all, tasks: [ping: ] }', hosts })
  const { failure, laterFailures } = simulation.verdict
  expect(failure).toMatchObject({ causes: [{ line }], chain: [{}, { line }], fixes: [{ title }] })
  expect(laterFailures).toEqual([])
  const { text } = await runQuery(simulation, 'check-fix', { fix: failure!.fixes[0]!, subject: failure!.path! })
  expect(text).toBe('Simulated: it clears this, and the install then passes.')
})
