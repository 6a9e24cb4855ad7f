import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../../simulator/base/errors'
import { runQuery } from '../../simulator/queries'
import { fuzz } from '../support/fuzz'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate, simulateTree } from '../support/simulate'
import { play } from './support'

const HOSTS = join(FIXTURES, 'inventories/ha/hosts')
const TEXTS = {
  [HOSTS]: readFileSync(HOSTS, 'utf8'),
  [join(HOSTS, '../group_vars/OSEv3.yml')]: `---
openshift_master_default_subdomain: "apps.{{ groups.masters[0].split('.', 1)[1] | lower }}"
openshift_node_labels: &labels {region: 'infra', zone: "{{ inventory_hostname_short }}"}
openshift_node_groups:
  - name: node-config-master
    labels: ['node-role.kubernetes.io/master=true']
  - <<: *labels
    name: >-
      node-config-{% if true %}infra{% endif %}
`,
}

/** What the editor asks for its hosts table, completion and hover. */
async function askAll(simulation) {
  const names = [...simulation.inventory.groups.values()].flatMap(({ settings }) => settings.map(({ name }) => name))
  for (const name of [...names, 'openshift_node_labels', 'openshift_node_groups'])
    await runQuery(simulation, 'variable', { name })
  await runQuery(simulation, 'completions', undefined)
  return runQuery(simulation, 'hosts', undefined)
}

test('a file that is typed only so far is predicted and can be asked about, or is refused with a line', async () => {
  const property = fc.asyncProperty(fc.constantFrom(...Object.entries(TEXTS)), fc.nat(), async ([path, text], at) => {
    const overlay = { [path]: text.slice(0, at % text.length) }
    await simulate({ playbook: DEPLOY, inventories: [HOSTS], overlay }).then(askAll, (error) => {
      if (!(error instanceof InputError && error.span)) throw error
    })
  })
  await fuzz(property, 30)
})

test.for(['{{ range(10**9) | list }}', "{{ 'a' | ipwrap | ansible.utils.nope }}", '{{ openshift_node_labels }}'])(
  'the value %s, which no task reads, does not cost the hosts table or the hover',
  async (value) => {
    const files = { 'group_vars/all.yml': `openshift_node_labels: "${value}"`, 'site.yml': play('ping:') }
    expect((await askAll(await simulateTree(files))).hosts).toHaveLength(1)
  },
)

test('the hosts table is made where each of many groups has two parents', async () => {
  const levels = Array.from({ length: 40 }, (_, n) =>
    ['a', 'b'].map((side) => `[${side}${n}:children]\na${n + 1}\nb${n + 1}\n`),
  )
  const simulation = await simulateTree({
    hosts: `${levels.flat().join('')}[b40]\n[a40]\nweb1`,
    'site.yml': play('ping:'),
  })
  expect((await askAll(simulation)).hosts[0].allGroups).toHaveLength(81)
})
