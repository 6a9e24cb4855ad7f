import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyEdits } from '../../simulator/inventory/edit'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate, simulateTree } from '../support/simulate'
import { inventoryOf, verdictOf, type Site } from './support'

const CAPITALS = { vars: 'openshift_master_default_subdomain=Apps.example.com' }
const KEY = 'master-config-refused:routingConfig.subdomain'

test('an error puts its phase and the install at risk, and points at its line', async () => {
  const { outcome, findings, phases } = await verdictOf(CAPITALS)
  expect(outcome).toBe('at-risk')
  expect(phases.filter(({ status }) => status === 'at-risk').map(({ id }) => id)).toEqual(['master'])
  expect(findings).toMatchObject([{ key: KEY, severity: 'error', seen: "'Apps.example.com'", causes: [{ line: 6 }] }])
})

test('a silenced finding keeps its reason and does not count', async () => {
  const { outcome, findings } = await verdictOf({ ...CAPITALS, silenced: { [KEY]: 'patched API server' } })
  expect(outcome).toBe('pass')
  expect(findings).toMatchObject([{ silenced: 'patched API server' }])
})

test('a key stays the same when lines are added above', async () => {
  const { findings } = await verdictOf({ vars: `# A note.\nosm_host_subnet_length=8\n${CAPITALS.vars}` })
  expect(findings.map(({ key }) => key)).toEqual([KEY])
})

test('three unrelated mistakes show as three findings, errors first', async () => {
  const vars = `openshift_protal_net=x\n${CAPITALS.vars}\nopenshift_hosted_router_replicas=4`
  const { findings } = await verdictOf({ vars })
  expect(findings.map(({ id }) => id)).toEqual(['master-config-refused', 'too-few-nodes', 'mistyped-variable'])
})

test('a short name is taken for a typo of one that is a slip away, and not of one with another word', async () => {
  const { findings } = await verdictOf({ vars: 'oreg_ulr=a\narea_url=b' })
  expect(findings.map(({ key }) => key)).toEqual(['mistyped-variable:oreg_ulr', 'unread-variable:area_url'])
})

test('no finding shows a password', async () => {
  const provider = `{'kind': 'LDAPPasswordIdentityProvider', 'url': 'ldap.example.com/hunter2hunter2', 'bindPassword': 'hunter2hunter2'}`
  const { findings } = await verdictOf({ vars: `openshift_master_identity_providers=[{'provider': ${provider}}]` })
  expect(findings).not.toEqual([])
  expect(JSON.stringify(findings)).not.toContain('hunter2')
})

test.each<[string, Site]>([
  ['capitals in a name', CAPITALS],
  ['a mistyped variable', { vars: 'openshift_protal_net=172.31.0.0/16' }],
  ['an old label', { vars: "openshift_hosted_router_selector={'region': 'infra'}" }],
  ['wrong placeholders', { vars: 'oreg_url=quay.io/o/origin-<component>:<version>' }],
  ['a master outside [nodes]', { edit: ['master.example.com openshift_node_group_name=node-config-master\n', ''] }],
  ['a variable on the wrong host', { edit: ['node1.example.com', 'node1.example.com osm_host_subnet_length=8'] }],
])('the fix for %s leaves no finding', async (_, site) => {
  const edits = (await verdictOf(site)).findings[0]?.fixes[0]?.edits ?? []
  expect(edits).not.toEqual([])
  expect((await verdictOf({ inventory: applyEdits(inventoryOf(site), edits) })).findings).toEqual([])
})

test('a finding that only repeats the failure is dropped', async () => {
  const { verdict } = await simulate({
    playbook: DEPLOY,
    inventories: [join(FIXTURES, 'inventories/lab/hosts')],
    extraVars: ['os_sdn_network_plugin_name=redhat/openshift-ovs-multi-tenant'],
  })
  expect(verdict.failure?.causes[0]?.name).toBe('os_sdn_network_plugin_name')
  expect(verdict.findings).toEqual([])
})

test.each(['lab', 'ha'])("the lab's inventory %s has no finding", async (name) => {
  const { verdict } = await simulate({ playbook: DEPLOY, inventories: [join(FIXTURES, 'inventories', name, 'hosts')] })
  expect(verdict.findings).toEqual([])
})

test('a misreading is reported, unless it does no harm', async () => {
  const site = '- hosts: all\n  tasks:\n    - debug: msg={{ release }}{{ options }}\n'
  const hosts = 'web1\n[all:vars]\nrelease=3.10\noptions={"on": true}\n'
  const { verdict } = await simulateTree({ 'site.yml': site, hosts })
  expect(verdict.findings).toMatchObject([{ id: 'number-loses-digits', severity: 'warning' }])
})

const versionCheck = (condition: string) => ({
  'site.yml': '- hosts: all\n  tasks:\n    - ping:\n',
  'callback_plugins/aa_version_requirement.py': `REQUIRED_VERSION = '2.4.3.0'\nallowed = ${condition}\n`,
})
const RANGE = "parse_version(REQUIRED_VERSION) <= parse_version(__version__) < parse_version('2.8.0')"

test.each([
  ['2.4.2', RANGE, 'fail'],
  ['2.4.3', RANGE, 'pass'],
  ['2.7.10', RANGE, 'pass'],
  ['2.8.0', RANGE, 'fail'],
  ['2.9.13', '__version__ >= REQUIRED_VERSION', 'pass'],
  ['2.10.0', '__version__ >= REQUIRED_VERSION', 'fail'],
])('on Ansible %s, a tree that checks %s ends in %s', async (ansibleVersion, condition, outcome) => {
  const { verdict } = await simulateTree(versionCheck(condition), { ansibleVersion })
  expect(verdict.outcome).toBe(outcome)
  expect(verdict.failure?.causes[0]?.name).toBe(outcome === 'fail' ? 'ansible_version' : undefined)
})

test.each([
  ['2.7.10', 'pass'],
  ['2.8.1', 'fail'],
])("on Ansible %s, a tree that reads its modules' `results` ends in %s", async (ansibleVersion, outcome) => {
  const { verdict } = await simulateTree(
    {
      'requirements.txt': 'ansible==2.7.10\n',
      'roles/lib_openshift/library/oc_obj.py':
        'from ansible.module_utils.basic import AnsibleModule\nAnsibleModule(argument_spec=dict(state={}, kind={}))\n',
      'site.yml': `- hosts: all
  roles: [lib_openshift]
  tasks:
    - { oc_obj: { state: list, kind: secret }, register: found }
    - assert: { that: found.results is defined }`,
    },
    { ansibleVersion },
  )
  expect(verdict.outcome).toBe(outcome)
  expect(verdict.failure?.causes[0]?.name).toBe(outcome === 'fail' ? 'ansible_version' : undefined)
})

test('an unreachable node is not reported again as a lack of nodes', async () => {
  const { failure, findings } = await verdictOf({ facts: { 'node1.example.com': { unreachable: true } } })
  expect(failure?.hosts).toEqual(['node1.example.com'])
  expect(findings).toEqual([])
})

test('a value that cannot be known is not called wrong', async () => {
  const { findings } = await verdictOf({ vars: `openshift_master_default_subdomain="{{ lookup('pipe', 'x') }}"` })
  expect(findings).toEqual([])
})

test("the control host's stated Ansible is the one that is simulated", async () => {
  const { ansibleVersion } = await verdictOf({ facts: { localhost: { ansible_release: '2.7.10' } } })
  expect(ansibleVersion).toBe('2.7.10')
})
