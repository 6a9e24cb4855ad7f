import { join } from 'node:path'
import { expect, test } from 'vitest'
import { earlierPlaybooks, planOf } from '../../simulator/openshift'
import { simulate, simulateTree, writeTree } from '../support/simulate'

const checkpoint = (id: string, value: string) => `    - set_stats: { data: { installer_phase_${id}: ${value} } }\n`

const play = (id: string, start: string, end: string, task = 'debug:') =>
  `- hosts: all\n  gather_facts: false\n  tasks:\n${checkpoint(id, start)}    - ${task}\n${checkpoint(id, end)}`

const phase = (id: string, named = `playbooks/${id}/config.yml`) => ({
  [`playbooks/${id}/config.yml`]: '- import_playbook: private/config.yml\n',
  [`playbooks/${id}/private/config.yml`]: play(
    id,
    `{ title: ${id} install, playbook: ${named}, status: In Progress }`,
    '{ status: Complete }',
    `assert: { that: "broken | default('') != '${id}'" }`,
  ),
})

function deploy(extraVars: string[] = []) {
  const root = writeTree({
    'ansible.cfg': '',
    hosts: 'one\n',
    ...phase('etcd'),
    ...phase('metrics'),
    ...phase('olm', 'playbooks/misnamed.yml'),
    'playbooks/prerequisites.yml': '[]',
    'playbooks/deploy_cluster.yml': `
- import_playbook: etcd/private/config.yml
- import_playbook: metrics/private/config.yml
  when: with_metrics | default(false) | bool
- import_playbook: olm/private/config.yml`,
  })
  return simulate({
    playbook: join(root, 'playbooks/deploy_cluster.yml'),
    inventories: [join(root, 'hosts')],
    extraVars,
  })
}

test('the plan has prerequisites first, no skipped phase, and a playbook that exists for a misnamed one', async () => {
  const { run, tree, playbook } = await deploy()
  expect(planOf(run, tree, playbook).map(({ playbook }) => playbook)).toEqual([
    'playbooks/prerequisites.yml',
    'playbooks/etcd/config.yml',
    'playbooks/olm/config.yml',
  ])
})

test('a failed run still lists the phases that this inventory would go on to', async () => {
  const listed = async (vars: string) => (await deploy([vars])).phases.list.map(({ id, reached }) => `${id} ${reached}`)
  expect(await listed('broken=etcd')).toEqual(['etcd true', 'olm false'])
  expect(await listed('broken=etcd with_metrics=yes')).toEqual(['etcd true', 'metrics false', 'olm false'])
})

test("a phase's own playbook comes after the phases that every install has before it", async () => {
  const { tree, root, playbook } = await deploy()
  expect(earlierPlaybooks(tree, join(root, 'playbooks/olm/config.yml'))).toEqual([
    join(root, 'playbooks/etcd/config.yml'),
  ])
  expect(earlierPlaybooks(tree, playbook)).toEqual([])
})

test("a bare checkpoint takes its title and playbook from the callback's table", async () => {
  const { phases } = await simulateTree({
    'site.yml': play('etcd', 'In Progress', 'Complete'),
    'roles/installer_checkpoint/callback_plugins/installer_checkpoint.py':
      "TABLE = {'installer_phase_etcd': {'title': 'The store', 'playbook': 'site.yml'}}",
  })
  expect(phases.list).toEqual([{ id: 'etcd', title: 'The store', playbook: 'site.yml', reached: true }])
})

test('a playbook without checkpoints has a phase for each play and import', async () => {
  const { phases } = await simulateTree({
    'site.yml': '- { name: Set up, hosts: all, tasks: [fail: {}] }\n- import_playbook: web.yml',
    'web.yml': '- hosts: all',
  })
  expect(phases.list).toEqual([
    { id: 'set_up', title: 'Set up', playbook: null, reached: true },
    { id: 'web', title: 'web.yml', playbook: 'web.yml', reached: false },
  ])
})
