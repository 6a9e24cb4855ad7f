import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { format as html } from '../../electron/cli/formats/html'
import { format as sarif } from '../../electron/cli/formats/sarif'
import { runQuery } from '../../simulator/queries'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate, simulateTree, writeTree } from '../support/simulate'

const report = (format, simulation) =>
  format(simulation.verdict, simulation.request, { query: (name, params) => runQuery(simulation, name, params) })

const BROKEN = readFileSync(join(FIXTURES, 'inventories/broken-hosted/hosts'), 'utf8')

function lab(more, request = {}) {
  const folder = writeTree({ 'my site/hosts': BROKEN.replace('ansible_user=root', `ansible_user=root\n${more}`) })
  return simulate({ playbook: DEPLOY, inventories: [join(folder, 'my site/hosts')], workingFolder: folder, ...request })
}

test('the page has each part of a review, needs no other file, and holds no secret', async () => {
  const secrets = 'oreg_auth_user=me\noreg_auth_password=Planted1\nopenshift_http_proxy=http://me:Planted2@proxy:3128'
  const simulation = await lab(secrets, { extraVars: ['api_token=Planted3'] })
  const page = await report(html, simulation)
  const titles = [...page.matchAll(/<h2>(.*?)<\/h2>/g)].map(([, title]) => title)
  expect(titles).toEqual([
    'What fails',
    'Phases',
    'Findings',
    'Topology',
    'Host identities',
    'Packing list',
    'Assumptions',
  ])
  expect(page).toMatch(/<h1 class="fail">FAIL: Hosted Install will fail/)
  expect(page).toContain('registry.lab.example.com/coreos/etcd:v3.2.26')
  expect(page).not.toMatch(/<script|<link|<img|url\(|did not get far enough/)
  expect(page + (await report(sarif, simulation))).not.toMatch(/Planted/)
})

test('markup in names and messages stays text', async () => {
  const task = { name: '<img src=x>', fail: { msg: '</pre><script>{{ db_password }}</script>' } }
  const simulation = await simulateTree({
    hosts: '"<b>web" db_password=Planted1\n',
    'site.yml': JSON.stringify([{ name: '<i>', hosts: 'all', gather_facts: false, tasks: [task] }]),
  })
  const page = await report(html, simulation)
  expect(page).toContain('&#60;/pre&#62;&#60;script&#62;********')
  expect(page).toContain('&#60;b&#62;web')
  expect(page).not.toMatch(/<(img|script|b|i)\b|Planted/)
})

test('SARIF puts the failure on its line of the repository, and keeps a silenced finding as suppressed', async () => {
  const [finding] = (await lab('openshift_master_default_subdomian=x')).verdict.findings.filter(({ message }) =>
    /subdomian/.test(message),
  )
  const simulation = await lab('openshift_master_default_subdomian=x', { silenced: { [finding.key]: 'on purpose' } })
  const [{ results, tool }] = JSON.parse(await report(sarif, simulation)).runs
  const [hosts] = simulation.request.inventories
  const line = readFileSync(hosts, 'utf8').split('\n').indexOf('openshift_hosted_registry_storage_kind=nfs') + 1
  expect(results[0]).toMatchObject({
    ruleId: 'task-fails',
    level: 'error',
    locations: [{ physicalLocation: { artifactLocation: { uri: 'my%20site/hosts' }, region: { startLine: line } } }],
  })
  expect(results.find(({ ruleId }) => ruleId === finding.id).suppressions).toEqual([
    { kind: 'external', justification: 'on purpose' },
  ])
  expect(tool.driver.rules.map(({ id }) => id)).toEqual([...new Set(results.map(({ ruleId }) => ruleId))])
})

test('a run that cannot be simulated does not look clean in SARIF', async () => {
  const simulation = await simulateTree({
    'site.yml': `- { hosts: all, tasks: [{ debug: { msg: "{{ 'a' | parse_cli('b') }}" } }] }`,
  })
  const [{ results, properties }] = JSON.parse(await report(sarif, simulation)).runs
  expect([properties.outcome, results[0].ruleId, results[0].level]).toEqual(['unknown', 'cannot-simulate', 'error'])
})
