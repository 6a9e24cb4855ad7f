import {
  contact,
  dockerInfo,
  evidence,
  isOffered,
  ModuleFailure,
  packageName,
  runCommand,
  type HostTask,
  type ModuleResult,
} from '../../world'
import type { Cluster } from './cluster'
import { textAt } from './manifest'
import { modifyYaml, yedit } from './yedit'

/** Stand-ins for the tree's modules that ask yum, a registry or the host's own tools. */

type HostModule = (task: HostTask, cluster: Cluster) => ModuleResult

/** Without the site's list, the repositories offer the tree's own release, in whichever build of it is asked for. */
function repoquery(task: HostTask, cluster: Cluster): ModuleResult {
  const request = task.args.required('name')
  const found = isOffered(task, request, 'query')
  const listed = task.world.options.site.packages?.matchingVersions(request) ?? []
  const asked = /^-(\d+\.\d+\.\d+)/.exec(request.slice(packageName(request).length))?.[1]
  const modelled = asked?.startsWith(`${cluster.tree.release}.`) ? asked : cluster.version
  const full =
    listed.length > 0 ? listed.sort((a, b) => b.localeCompare(a, 'en', { numeric: true })) : [`${modelled}-1.el7`]
  const short = full.map((version) => version.replace(/-.*/, ''))
  if (listed.length > 0) task.restOn([evidence('packages', request)])
  const versions = { available_versions: short, available_versions_full: full, latest: short[0], latest_full: full[0] }
  const results = { returncode: 0, package_found: found, versions: found ? versions : undefined }
  return { changed: false, state: 'list', results, module_results: results }
}

/** The health checks' questions to yum. */
function requirePackages(task: HostTask, requests: readonly string[]): ModuleResult {
  const missing = requests.filter((request) => !isOffered(task, request, 'query'))
  if (missing.length > 0)
    throw new ModuleFailure(`Not all of the required packages are available: ${missing.join(', ')}`)
  return { changed: false }
}

function currentVersion(task: HostTask, { version }: Cluster): ModuleResult {
  const isInstalled = task.disk.exists('/usr/bin/openshift')
  return { changed: false, ansible_facts: isInstalled ? { openshift_current_version: version } : {} }
}

function registryLogin(task: HostTask): ModuleResult {
  const registry = task.args.required('registry')
  if (task.args.flag('test_login') ?? true) contact(task, `https://${registry}`)
  task.assumption = `The registry ${registry} accepts the login.`
  return { changed: true, rc: 0 }
}

const LOGGING_PARTS = ['elasticsearch', 'kibana', 'curator']
  .flatMap((part) => [part, `${part}_ops`])
  .concat('fluentd', 'mux', 'eventrouter')
const LOGGING_KINDS =
  'deploymentconfigs daemonsets cronjobs services configmaps routes pvcs oauthclients sccs clusterrolebindings rolebindings'

/** Logging is taken not to be installed yet. */
function loggingFacts(): ModuleResult {
  const nothing = Object.fromEntries(LOGGING_KINDS.split(' ').map((kind) => [kind, {}]))
  return {
    changed: false,
    ansible_facts: { openshift_logging_facts: Object.fromEntries(LOGGING_PARTS.map((part) => [part, nothing])) },
  }
}

const changes = (): ModuleResult => ({ changed: true })
const findsNothingWrong = (): ModuleResult => ({ changed: false })

export const HOST_MODULES: Readonly<Record<string, HostModule>> = {
  yedit,
  modify_yaml: modifyYaml,
  repoquery,
  check_yum_update: (task) => requirePackages(task, task.args.texts('packages')),
  aos_version: (task) =>
    requirePackages(
      task,
      task.args.list('package_list').map((item) => textAt(item, 'name') ?? ''),
    ),
  // Given a device, the prerequisites replace whatever storage Docker had.
  docker_info: (task) => ({
    changed: false,
    info: dockerInfo(task, task.call.variables.has('container_runtime_docker_storage_setup_device')),
  }),
  get_current_openshift_version: currentVersion,
  docker_creds: registryLogin,
  delegated_serial_command: (task) => runCommand(task, task.args.required('command'), false),
  openshift_logging_facts: loggingFacts,
  logging_patch: () => ({ changed: false, raw_patch: '' }),
  os_firewall_manage_iptables: changes,
  openshift_container_binary_sync: changes,
  kubeclient_ca: changes,
  swapoff: findsNothingWrong,
  rpm_version: findsNothingWrong,
  search_journalctl: findsNothingWrong,
  etcdkeysize: findsNothingWrong,
  glusterfs_check_containerized: findsNothingWrong,
  ocutil: () => ({ changed: false, result: '' }),
}
