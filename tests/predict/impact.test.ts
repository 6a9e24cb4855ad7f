import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, it } from 'vitest'
import { runQuery } from '../../simulator/queries'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate, writeTree } from '../support/simulate'

const hosts = join(FIXTURES, 'inventories/lab/hosts')
const lab = readFileSync(hosts, 'utf8')
const broken = lab.replace('storage_kind=hostpath', 'storage_kind=nfs')
const real = resolve(process.env.PHASECAST_INSTALLERS ?? '../installers', '3.11/playbooks/deploy_cluster.yml')
if (!existsSync(real))
  console.warn('There is no checkout of openshift-ansible 3.11, so edits are judged on the lab alone.')

/** After a run of `broken` that failed in Hosted Install. */
async function impactOf(playbook: string, edited: string) {
  const then = { [hosts]: broken }
  const { verdict } = await simulate({ playbook, inventories: [hosts], overlay: then })
  expect(verdict.failure?.phase).toBe('hosted')
  const phases = verdict.phases.filter(({ status, playbook }) => status === 'pass' && playbook).map(({ id }) => id)
  const simulation = await simulate({ playbook, inventories: [hosts], overlay: { [hosts]: edited } })
  return runQuery(simulation, 'impact', {
    completed: [{ phases, overlay: then }],
    done: phases,
    runs: [{ playbook, overlay: then }],
  })
}

describe.each([
  ['the lab', DEPLOY],
  ['openshift-ansible 3.11', real],
])('after a failure in Hosted Install on %s', (_name, playbook) => {
  const mended = broken.replace('openshift_hosted_registry_storage_kind=nfs\n', '')

  it.runIf(existsSync(playbook))("an edit to the registry's storage resumes there", async () => {
    expect(await impactOf(playbook, mended)).toMatchObject({ kind: 'resume', phase: { id: 'hosted' }, changes: [] })
  })

  it.runIf(existsSync(playbook))('an edit to the identity provider goes back to Master Install', async () => {
    const impact = await impactOf(playbook, mended.replace('htpasswd_auth', 'local_users'))
    expect(impact).toMatchObject({ kind: 'go-back', notApplied: [] })
    expect(impact?.advice).toBe('This also changes master-config.yaml: go back to Master Install.')
    expect(impact?.changes).toContainEqual(
      expect.objectContaining({
        before: expect.stringContaining('htpasswd_auth'),
        after: expect.stringContaining('local_users'),
      }),
    )
  })

  it.runIf(existsSync(playbook))('an edit to the cluster hostname never reaches the certificates', async () => {
    const impact = await impactOf(playbook, mended.replace('cluster_hostname=master.', 'cluster_hostname=api.'))
    expect(impact?.advice).toMatch(/^A second attempt will not apply this change. Certificates/)
    expect(impact?.notApplied).toContainEqual(
      expect.objectContaining({
        subject: expect.stringMatching(/master\.server\.crt$/),
        after: expect.stringContaining('api.lab.example.com'),
      }),
    )
    expect(impact?.waysOut.map(({ playbook }) => playbook)).toEqual([
      'playbooks/redeploy-certificates.yml',
      'playbooks/adhoc/uninstall.yml',
    ])
  })
})

it('shows no secret in a changed file, whether Ansible misreads it, a role sets it, or the edit has replaced it', async () => {
  const folder = writeTree({
    'ansible.cfg': '',
    hosts: 'web1\n[all:vars]\nport=2\ndb_password=“tangerine-new”\n',
    'site.yml': `
- name: Configure
  hosts: all
  gather_facts: false
  vars: { api_token: from-the-play }
  tasks:
    - copy: { dest: /etc/app.conf, content: "{{ port }} {{ db_password[1:-1] }} {{ api_token }}" }
`,
  })
  const [playbook, inventory] = [join(folder, 'site.yml'), join(folder, 'hosts')]
  const overlay = { [inventory]: 'web1\n[all:vars]\nport=1\ndb_password=“tangerine-old”\n' }
  const simulation = await simulate({ playbook, inventories: [inventory] })
  const phases = simulation.verdict.phases.map(({ id }) => id)
  const impact = await runQuery(simulation, 'impact', {
    completed: [{ phases, overlay }],
    done: phases,
    runs: [{ playbook, overlay }],
  })
  expect(impact?.changes).toMatchObject([{ before: '1 ******** ********', after: '2 ******** ********' }])
})

it('says so where it lists only some of the changes', async () => {
  const task = '{ copy: { dest: /etc/app.conf, content: "{{ inventory_hostname }} {{ zone }}" } }'
  const folder = writeTree({
    'site.yml': `- { name: Configure, hosts: all, gather_facts: false, tasks: [${task}] }`,
    hosts: 'web[1:205] zone=b\n',
  })
  const [playbook, inventory] = [`${folder}/site.yml`, `${folder}/hosts`]
  const simulation = await simulate({ playbook, inventories: [inventory] })
  const phases = simulation.verdict.phases.map(({ id }) => id)
  const overlay = { [inventory]: 'web[1:205] zone=a\n' }
  const runs = [{ playbook, overlay }]
  const impact = await runQuery(simulation, 'impact', { completed: [{ phases, overlay }], done: phases, runs })
  expect(impact?.changes).toHaveLength(200)
  expect(impact?.advice).toContain('Only 200 of the 205 changes are listed.')
})
