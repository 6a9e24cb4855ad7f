import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runQuery } from '../../simulator/queries'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate } from '../support/simulate'
import { simulateSite } from './installer'

const identitiesOf = async (...args: Parameters<typeof simulateSite>) => (await simulateSite(...args)).identities()

test('a stated address is shown beside its override, and a made-up one is marked', async () => {
  const facts = { 'master.example.com': { ansible_default_ipv4: { address: '10.0.0.5' } } }
  const [master, node] = (await identitiesOf('openshift_public_ip=203.0.113.5', { facts })).hosts
  expect(master?.values.public_ip).toEqual({
    detected: '10.0.0.5',
    source: 'stated',
    effective: '203.0.113.5',
    override: '203.0.113.5',
  })
  expect(node?.values.ip.source).toBe('made-up')
  expect(node?.values.hostname).toEqual({
    detected: 'node1.example.com',
    source: 'assumed',
    effective: 'node1.example.com',
  })
})

test('a variable that the tree does not read is none to override with, and is marked where it is set', async () => {
  const { fields, hosts } = await identitiesOf('openshift_ip=10.0.0.9')
  expect(fields.find(({ id }) => id === 'ip')).toEqual({
    id: 'ip',
    title: 'IP',
    fixed: expect.stringContaining('has no variable'),
  })
  expect(hosts[0]?.values.ip).toMatchObject({ ignored: 'openshift_ip', effective: expect.stringMatching(/^198\./) })
})

test('a variable that the prerequisites refuse is offered only where they do not', async () => {
  const variable = 'openshift_kubelet_name_override'
  expect((await identitiesOf('')).fields[0]).toMatchObject({ variable, fixed: expect.stringContaining('refuses') })
  expect((await identitiesOf('openshift_cloudprovider_kind=azure')).fields[0]).toEqual({
    id: 'hostname',
    title: 'Hostname',
    variable,
  })
})

test("the lab's variables are found through its role's defaults", async () => {
  const simulation = await simulate({ playbook: DEPLOY, inventories: [join(FIXTURES, 'inventories/lab/hosts')] })
  const { fields, network } = await runQuery(simulation, 'identities', undefined)
  expect(fields.map(({ variable }) => variable)).toEqual([
    'openshift_kubelet_name_override',
    undefined,
    'openshift_public_hostname',
    'openshift_public_ip',
  ])
  expect(network).toEqual({ usesSdn: true, plugin: 'redhat/openshift-ovs-multitenant' })
})

test('the SDN gets a warning on GCE, known by the inventory or by facts, and only while it is on', async () => {
  const warningFor = async (vars: string, facts = {}) => (await identitiesOf(vars, { facts })).network.warning
  expect(await warningFor('openshift_cloudprovider_kind=gce')).toContain('GCE')
  expect(await warningFor('', { '*': { ansible_product_name: 'Google Compute Engine' } })).toContain('GCE')
  expect(await warningFor('openshift_use_kuryr=true')).toContain('kuryr')
  expect(await warningFor('openshift_cloudprovider_kind=gce\nopenshift_use_openshift_sdn=false')).toBeUndefined()
  expect(await warningFor('openshift_cloudprovider_kind=aws')).toBeUndefined()
})
