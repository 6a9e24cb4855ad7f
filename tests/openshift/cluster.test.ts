import { join } from 'node:path'
import { expect, test } from 'vitest'
import { certificateNames, matchesSelector } from '../../simulator/openshift'
import type { Simulation } from '../../simulator/predict'
import { toJs } from '../../simulator/values'
import { documentsOf } from '../../simulator/world'
import { simulate, writeTree } from '../support/simulate'

/** The model stands in for these, so the tree only has to have them. */
const LIBRARY = Object.fromEntries(
  ['yedit', 'oc_obj', 'oc_configmap', 'oc_adm_manage_node', 'repoquery'].map((name) => [`library/${name}.py`, '']),
)

const HOSTS = `[nodes]
one openshift_node_group_name=small
two openshift_node_group_name=large
`

function install(
  tasks: string,
  { hosts = 'one', earlier = undefined as string[] | undefined, extraVars = [] as string[] } = {},
) {
  const folder = writeTree({
    ...LIBRARY,
    'ansible.cfg': '',
    '.tito/packages/openshift-ansible': '3.10.7-1 ./\n',
    hosts: HOSTS,
    'site.yml': `- hosts: ${hosts}\n  gather_facts: false\n  tasks:${tasks}`,
  })
  const playbook = join(folder, 'site.yml')
  return simulate({
    playbook,
    inventories: [join(folder, 'hosts')],
    extraVars,
    after: earlier && [{ playbook, extraVars: earlier }],
  })
}

const fileOf = ({ world }: Simulation, path: string) => world.machine('one').disk.file(path)!.content
const lastResult = ({ run }: Simulation) =>
  toJs(run.steps.findLast(({ action }) => action !== 'meta')!.results[0]!.result)

test('yedit puts, appends, updates and removes as the module does', async () => {
  const simulation = await install(`
    - copy: { dest: /tmp/c.yaml, content: "list: [a]\\nmap: {x: 1}\\nold: 1" }
    - yedit: { src: /tmp/c.yaml, key: new.port, value: '8443' }
    - yedit: { src: /tmp/c.yaml, key: old, state: absent }
    - yedit:
        src: /tmp/c.yaml
        separator: '#'
        edits:
          - { key: list, value: b, action: append }
          - { key: 'list[0]', value: 'true', value_type: str }
          - { key: map, value: { y: 2 }, action: update }
          - { key: 'map#a.b', value: 'yes' }`)
  expect(toJs([documentsOf(fileOf(simulation, '/tmp/c.yaml'))].flat() as never)).toEqual([
    { list: ['true', 'b'], map: { x: 1, y: 2, 'a.b': true }, new: { port: 8443 } },
  ])
})

test('yedit fails on a file that is not YAML, and blames what went into it', async () => {
  const { verdict } = await install(`
    - copy: { dest: /tmp/c.yaml, content: "a: [{{ openshift_node_group_name }}" }
    - yedit: { src: /tmp/c.yaml, key: b, value: 1 }`)
  expect(verdict.failure?.message).toContain('Problem with loading yaml file')
  expect(verdict.failure?.causes[0]?.name).toBe('openshift_node_group_name')
})

test('a certificate keeps the names of the run that made it', async () => {
  const tasks = `
    - command: oc adm ca create-master-certs --hostnames={{ name | default('new') }},api --cert-dir=/etc/m --overwrite=false`
  const names = async (earlier?: string[]) =>
    certificateNames(fileOf(await install(tasks, { earlier }), '/etc/m/master.server.crt'))
  expect(await names()).toEqual(['new', 'api'])
  expect(await names(['name=old'])).toEqual(['old', 'api'])
})

test("nodes carry their group's labels, and a selector that finds none blames the group", async () => {
  const { verdict, cluster } = await install(
    `
    - command: oc adm ca create-master-certs --cert-dir=/etc/m
    - oc_configmap:
        name: '{{ item }}'
        namespace: openshift-node
        from_literal: { node-config.yaml: 'kubeletArguments: {node-labels: ["size={{ item }}"]}' }
      loop: [small, large]
    - oc_adm_manage_node: node={{ inventory_hostname }} schedulable={{ inventory_hostname == 'one' }}
    - oc_obj: { state: list, kind: node, selector: size=large, field_selector: 'spec.unschedulable!=true' }
      register: found
    - assert: { that: "found.module_results.results[0]['items'] | length > 0" }`,
    { hosts: 'nodes' },
  )
  expect(cluster.nodes.all().map(({ labels, schedulable }) => [labels.get('size'), schedulable])).toEqual([
    ['small', true],
    ['large', false],
  ])
  expect(verdict.failure?.causes[0]?.name).toBe('openshift_node_group_name')
})

test('a processed template leaves its objects, with their parameters filled in', async () => {
  const simulation = await install(`
    - copy:
        dest: /tmp/t.yaml
        content: |
          kind: Template
          parameters: [{name: IMAGE}, {name: COUNT, value: '2'}]
          objects:
          - {kind: Deployment, metadata: {name: web}, spec: {image: 'x/\${IMAGE}', replicas: '\${{ '{{' }}COUNT}}'}}
    - shell: oc process -f /tmp/t.yaml --param IMAGE="web:v1" | oc apply -n apps -f -
    - command: oc get deployment web -n apps -o jsonpath='{.spec.image}'`)
  expect(lastResult(simulation)).toMatchObject({ stdout: 'x/web:v1' })
  const objects = simulation.cluster.objects.all().map(({ namespace, manifest }) => [namespace, toJs(manifest)])
  expect(objects).toMatchObject([['apps', { spec: { replicas: 2 } }]])
})

test("the repositories offer the tree's own release", async () => {
  const simulation = await install('\n    - repoquery: name=origin')
  expect(lastResult(simulation)).toMatchObject({ results: { versions: { available_versions: ['3.10.0'] } } })
})

test.each([
  ['', true],
  ['region=infra,zone', true],
  ['region!=infra', false],
  ['!rack,region in (a, infra)', true],
  ['region notin (a,infra)', false],
  ["{'region': 'infra'}", false],
])('the selector "%s" gives %s on an infra node', (selector, matches) => {
  expect(matchesSelector(selector, new Map(Object.entries({ region: 'infra', zone: 'east' })))).toBe(matches)
})

test('a node whose group has changed takes the new labels in a second run', async () => {
  const { cluster } = await install('\n    - oc_adm_manage_node: node=one schedulable=true', {
    earlier: ['openshift_node_group_name=node-config-infra'],
    extraVars: ['openshift_node_group_name=node-config-compute'],
  })
  expect(cluster.nodes.get('one')?.labels.get('node-role.kubernetes.io/compute')).toBe('true')
})
