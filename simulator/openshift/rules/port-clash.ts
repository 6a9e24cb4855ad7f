import { groupBy } from '../../base/group-by'
import { textAt } from '../cluster/manifest'
import { listed, type Culprit, type Observation, type Rule } from './rule'
import { blameGroup, blameIfSet, blameVariable } from './views/blame'
import { filesNamed, masterConfigs, nodeConfigs, textIn, type Config } from './views/configs'
import type { Install } from './views/install'
import { hostPortsOf, nodesFor, titleOf, workloads, type Workload } from './views/workloads'

interface Listener {
  readonly name: string
  readonly host: string
  readonly port: number
  readonly phase: string | null
  /** The inventory's group that puts it on the host. */
  readonly group?: string
  /** What places it instead, where the scheduler does. */
  readonly workload?: Workload
}

const LOAD_BALANCER = 'HAProxy'

const portsIn = (text: string, pattern: RegExp): number[] =>
  Array.from(text.matchAll(pattern), ([, port]) => Number(port))

function ofConfigs(configs: readonly Config[], group: string, fields: Record<string, string[]>): Listener[] {
  return configs.flatMap(({ host, document, phase }) =>
    Object.entries(fields).flatMap(([name, path]) =>
      portsIn(textAt(document, ...path) ?? '', /:(\d+)$/g).map((port) => ({ name, host, port, phase, group })),
    ),
  )
}

function daemons(install: Install): Listener[] {
  const { phases } = install.simulated
  const ofFiles = (ending: string, group: string, patterns: Record<string, RegExp>): Listener[] =>
    filesNamed(install, ending).flatMap((file) =>
      Object.entries(patterns).flatMap(([name, pattern]) =>
        portsIn(textIn(file), pattern).map((port) => ({
          name,
          host: file.host,
          port,
          group,
          phase: phases.of(file.step),
        })),
      ),
    )
  const fixed = (name: string, port: number, hosts: readonly string[], group?: string): Listener[] =>
    hosts.map((host) => ({ name, host, port, group, phase: null }))
  const masters = install.view(masterConfigs)
  const nodes = install.view(nodeConfigs)
  return [
    ...fixed('sshd', 22, install.typicalHosts),
    ...fixed('the NFS server', 2049, install.phase('nfs') ? install.members('nfs') : [], 'nfs'),
    ...fixed(
      'dnsmasq',
      53,
      nodes.map(({ host }) => host),
      'nodes',
    ),
    ...ofFiles('/etcd.conf', 'etcd', {
      "etcd's peer listener": /^ETCD_LISTEN_PEER_URLS=.*:(\d+)/gm,
      "etcd's client listener": /^ETCD_LISTEN_CLIENT_URLS=.*:(\d+)/gm,
    }),
    ...ofFiles('/haproxy.cfg', 'lb', {
      "HAProxy's statistics": /^listen .*\n\s*bind\s+\S*:(\d+)/gm,
      [LOAD_BALANCER]: /^frontend .*\n\s*bind\s+\S*:(\d+)/gm,
    }),
    ...ofConfigs(masters, 'masters', {
      'the API server': ['servingInfo', 'bindAddress'],
      "the master's DNS server": ['dnsConfig', 'bindAddress'],
    }),
    ...fixed(
      "the master's controllers",
      8444,
      masters.map(({ host }) => host),
      'masters',
    ),
    ...ofConfigs(nodes, 'nodes', { 'the kubelet': ['servingInfo', 'bindAddress'] }),
  ]
}

function pods(install: Install): Listener[] {
  const typical = new Set(install.typicalHosts)
  return install.view(workloads).flatMap((workload) => {
    const { phase, replicas, object } = workload
    const taken = replicas === 0 ? [] : hostPortsOf(workload)
    // A router also serves its statistics on the host's network.
    const ports = taken.length > 0 && textAt(object.manifest, 'metadata', 'labels', 'router') ? [...taken, 1936] : taken
    const nodes = ports.length > 0 ? nodesFor(install, workload).filter(({ host }) => typical.has(host)) : []
    return nodes.flatMap(({ host }) => ports.map((port) => ({ name: titleOf(workload), host, port, phase, workload })))
  })
}

function culpritsOf(install: Install, first: Listener, second: Listener): Culprit[] {
  const { host, port } = first
  const mentionsPort = (name: string): boolean =>
    /port|routers|frontends/.test(name) && new RegExp(`\\b${port}\\b`).test(install.text(name, host) ?? '')
  const ofPort = blameIfSet(install, [...new Set(install.settings.map(({ name }) => name))].filter(mentionsPort), host)
  const ofPlace = [first, second].flatMap(({ group, workload }) => {
    if (!workload) return group ? [blameGroup(install, group)] : []
    const placing = ['openshift_node_group_name', 'openshift_node_labels'].find((name) =>
      install.definition(name, host),
    )
    return placing ? [blameVariable(install, placing, host)] : []
  })
  // The load balancer takes the API's port whatever that is, so only moving it helps.
  return [first, second].some(({ name }) => name === LOAD_BALANCER)
    ? [...ofPlace, ...ofPort]
    : [...ofPort.slice(0, 2), ...ofPlace.reverse()]
}

function clash(install: Install, first: Listener, second: Listener, hosts: readonly string[]): Observation {
  const { port, workload } = second
  const elsewhere = workload ? nodesFor(install, workload).length - hosts.length : 0
  return {
    id: 'port-clash',
    subject: String(port),
    phase: second.phase ?? first.phase,
    message: `On ${listed(hosts)}, ${first.name} and ${second.name} both want port ${port}.`,
    seen: `two listeners on port ${port}`,
    wanted: 'one listener on each port of a host',
    mild: workload?.replicas !== undefined && workload.replicas <= elsewhere && hosts.length < elsewhere,
    culprits: culpritsOf(install, first, second),
  }
}

export const portClash: Rule = (install) => {
  const places = groupBy([...daemons(install), ...pods(install)], ({ host, port }) => `${host} ${port}`)
  const pairs = [...places.values()].flatMap(([first, ...others]) => {
    // The scheduler keeps two pods off one port. It knows nothing of the host's daemons.
    const second = first.workload ? undefined : others.find(({ name }) => name !== first.name)
    return second ? [{ first, second }] : []
  })
  return [...groupBy(pairs, ({ first, second }) => `${first.name} ${second.name}`).values()].map((alike) =>
    clash(install, alike[0].first, alike[0].second, [...new Set(alike.map(({ first }) => first.host))]),
  )
}
