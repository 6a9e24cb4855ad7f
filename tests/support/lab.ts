import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

export const FIXTURES = resolve(import.meta.dirname, '../../fixtures')
export const LAB = join(FIXTURES, 'lab')
export const DEPLOY = join(LAB, 'playbooks/deploy_cluster.yml')

/** One wrong value that breaks exactly one phase. The inventory's own value mends it, by an edit or as an override. */
export interface Mistake {
  readonly phase: string
  readonly playbook: string | null
  /** The folder of fixtures/inventories that it is made in. */
  readonly inventory: 'lab' | 'ha'
  readonly variable: string
  /** As written after `variable=`. */
  readonly wrong: string
  /** As an extra variable gives it. */
  readonly right: unknown
  readonly task: string
  /** A part of the failure's message. */
  readonly message: string
}

export const MISTAKES: readonly Mistake[] = [
  {
    phase: 'initialize',
    playbook: null,
    inventory: 'lab',
    variable: 'openshift_deployment_type',
    wrong: 'orgin',
    right: 'origin',
    task: 'Run variable sanity checks',
    message: 'must be one of: origin',
  },
  {
    phase: 'health',
    playbook: 'playbooks/openshift-checks/pre-install.yml',
    inventory: 'lab',
    variable: 'openshift_pkg_version',
    wrong: '-3.10.0',
    right: '-3.11.0',
    task: 'Run health check package_version',
    message: 'asks for origin-node-3.10.0',
  },
  {
    phase: 'node_bootstrap',
    playbook: 'playbooks/openshift-node/bootstrap.yml',
    inventory: 'lab',
    variable: 'os_sdn_network_plugin_name',
    wrong: 'redhat/openshift-ovs-multi-tenant',
    right: 'redhat/openshift-ovs-multitenant',
    task: 'Start the node service',
    message: 'invalid node-config.yaml',
  },
  {
    phase: 'etcd',
    playbook: 'playbooks/openshift-etcd/config.yml',
    inventory: 'lab',
    variable: 'etcd_client_port',
    wrong: '2380',
    right: 2379,
    task: 'Start etcd',
    message: 'address already in use',
  },
  {
    phase: 'nfs',
    playbook: 'playbooks/openshift-nfs/config.yml',
    inventory: 'ha',
    variable: 'openshift_hosted_registry_storage_nfs_directory',
    wrong: 'exports',
    right: '/exports',
    task: 'Start the NFS server',
    message: 'must be an absolute path',
  },
  {
    phase: 'loadbalancer',
    playbook: 'playbooks/openshift-loadbalancer/config.yml',
    inventory: 'ha',
    variable: 'openshift_loadbalancer_global_maxconn',
    wrong: '20k',
    right: 20000,
    task: 'Start haproxy',
    message: 'expects an integer',
  },
  {
    phase: 'master',
    playbook: 'playbooks/openshift-master/config.yml',
    inventory: 'lab',
    variable: 'openshift_master_identity_providers',
    wrong: "[{'name': 'htpasswd_auth', 'login': 'true', 'challenge': 'true', 'kind': 'HTPasswdIdentityProvider'}]",
    right: [{ name: 'htpasswd_auth', login: 'true', challenge: 'true', kind: 'HTPasswdPasswordIdentityProvider' }],
    task: 'Translate the identity providers',
    message: 'is not a kind of identity provider',
  },
  {
    phase: 'node_join',
    playbook: 'playbooks/openshift-node/join.yml',
    inventory: 'lab',
    variable: 'openshift_master_bootstrap_auto_approve',
    wrong: 'false',
    right: true,
    task: 'Approve node certificates when bootstrapping',
    message: 'still Pending',
  },
  {
    phase: 'hosted',
    playbook: 'playbooks/openshift-hosted/config.yml',
    inventory: 'lab',
    variable: 'openshift_hosted_registry_storage_kind',
    wrong: 'nfs',
    right: 'hostpath',
    task: "Create the registry's persistent volume",
    message: 'no storage host detected',
  },
  {
    phase: 'web_console',
    playbook: 'playbooks/openshift-web-console/config.yml',
    inventory: 'lab',
    variable: 'openshift_web_console_nodeselector',
    wrong: "{'region': 'infra'}",
    right: { 'node-role.kubernetes.io/master': 'true' },
    task: 'Wait for the pods to start',
    message: "didn't match node selector",
  },
  {
    phase: 'metrics',
    playbook: 'playbooks/openshift-metrics/config.yml',
    inventory: 'ha',
    variable: 'openshift_metrics_hawkular_nodeselector',
    wrong: "{'region': 'infra'}",
    right: { 'node-role.kubernetes.io/infra': 'true' },
    task: 'Wait for the pods to start',
    message: "didn't match node selector",
  },
]

export function withMistakes(text: string, mistakes: readonly Mistake[]): string {
  return mistakes.reduce(
    (edited, { variable, wrong }) => edited.replace(new RegExp(`^${variable}=.*$`, 'm'), () => `${variable}=${wrong}`),
    text,
  )
}

/** Copies a folder of fixtures/inventories to a new temporary one, where a real run may write, and gives its `hosts`. */
export function copyInventory(name: string, mistakes: readonly Mistake[] = []): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-lab-')))
  cpSync(join(FIXTURES, 'inventories', name), folder, { recursive: true, filter: (path) => !path.endsWith('.lab') })
  const hosts = join(folder, 'hosts')
  writeFileSync(hosts, withMistakes(readFileSync(hosts, 'utf8'), mistakes))
  return hosts
}

/** What real runs with this inventory have installed: each file's text, by `host/etc/...`. */
export function installedFiles(hosts: string): Record<string, string> {
  const state = resolve(hosts, '../.lab')
  const paths = readdirSync(state, { recursive: true, encoding: 'utf8' }).sort()
  const files = paths.filter((path) => statSync(join(state, path)).isFile())
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(state, path), 'utf8')]))
}
