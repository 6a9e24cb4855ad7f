import type { Span } from '../base/span'
import { hostValue } from '../engine'
import type { AnswerSource } from '../engine/world'
import type { InventoryHost } from '../inventory'
import { isBefore, type ClusterNode } from '../openshift'
import { at, listAt, textAt } from '../openshift/cluster/manifest'
import type { Simulation } from '../predict'
import { isDict, literalEval, pyStr, type Value } from '../values'
import type { Query } from './registry'

/** An amount, and whether anyone has said so or the model assumes it. */
export interface Capacity {
  readonly bytes: number
  readonly source: Extract<AnswerSource, 'recorded' | 'modelled'> | 'stated'
}

export interface HostRow {
  readonly name: string
  readonly span?: Span
  /** Those that list it directly. */
  readonly groups: readonly string[]
  /** With the groups above those. */
  readonly allGroups: readonly string[]
  readonly nodeGroup?: string
  /** As `key=value`, without those that every node has. */
  readonly labels: readonly string[]
  /** Those of `openshift_node_labels`. */
  readonly writtenLabels: readonly string[]
  /** `ansible_host`, as written. */
  readonly connectsTo?: string
  /** From its facts, and absent where the model made them up. */
  readonly fqdn?: string
  readonly address?: string
  readonly memory?: Capacity
  /** Free, on the file system that holds /var. */
  readonly disk?: Capacity
  readonly fails: boolean
}

export interface HostsAnswer {
  readonly hosts: readonly HostRow[]
  /** Those that can hold hosts. */
  readonly groups: readonly string[]
  /** None for a release that places pods by `openshift_node_labels`. */
  readonly nodeGroups: readonly string[]
  readonly apiName?: string
  readonly appsDomain?: string
}

declare module './registry' {
  interface Queries {
    hosts: { params: undefined; result: HostsAnswer }
  }
}

const STANDARD_NODE_GROUPS = ['master', 'infra', 'compute', 'master-infra', 'all-in-one'].map(
  (role) => `node-config-${role}`,
)
const BUILT_IN_LABEL = /^(beta\.)?kubernetes\.io\//

const variable = ({ whole }: Simulation, host: string | undefined, name: string): Value | undefined =>
  host === undefined ? undefined : hostValue(whole.run, host, name)

function textVariable(simulation: Simulation, host: string | undefined, name: string): string | undefined {
  const value = variable(simulation, host, name)
  return typeof value === 'string' ? simulation.masker.text(value) : undefined
}

function labelsOf(
  simulation: Simulation,
  host: string,
  node: ClusterNode | undefined,
): Pick<HostRow, 'labels' | 'writtenLabels'> {
  const pairsOf = (labels: Iterable<readonly [Value, Value]>): string[] =>
    [...labels].map(([key, value]) => simulation.masker.text(`${pyStr(key)}=${pyStr(value)}`))
  const given = variable(simulation, host, 'openshift_node_labels')
  const written = typeof given === 'string' ? literalEval(given) : given
  const writtenLabels = isDict(written) ? pairsOf(written) : []
  // A node that the simulated run never registered has only the labels that the inventory gives it.
  return {
    writtenLabels,
    labels: node ? pairsOf(node.labels).filter((pair) => !BUILT_IN_LABEL.test(pair)) : writtenLabels,
  }
}

function factsOf({ whole, site }: Simulation, host: string): Pick<HostRow, 'fqdn' | 'address' | 'memory' | 'disk'> {
  const known = whole.world.knownFacts.get(host)
  const stated = site.statedFacts(host)
  const facts = known?.values ?? stated
  const real = (fact: string, ...keys: string[]): string | undefined =>
    known?.invented.includes(fact) ? undefined : textAt(facts, fact, ...keys)
  const capacity = (fact: string, amount: Value | undefined, unit: number): Capacity | undefined =>
    typeof amount === 'number'
      ? { bytes: amount * unit, source: stated.has(fact) ? 'stated' : known?.recorded ? 'recorded' : 'modelled' }
      : undefined
  const mounts = listAt(facts, 'ansible_mounts')
  const mount = ['/var', '/'].map((path) => mounts.find((item) => textAt(item, 'mount') === path)).find(isDict)
  return {
    fqdn: real('ansible_fqdn'),
    address: real('ansible_default_ipv4', 'address'),
    memory: capacity('ansible_memtotal_mb', facts.get('ansible_memtotal_mb'), 1024 ** 2),
    disk: capacity('ansible_mounts', at(mount, 'size_available'), 1),
  }
}

/** The hosts table, and what the topology is drawn from. */
export const query: Query<'hosts'> = (simulation) => {
  const { inventory, whole, verdict, tree } = simulation
  const nodes = new Map(whole.cluster.nodes.all().map((node) => [node.host, node]))
  const failing = new Set(verdict.failure?.hosts)
  const withParents = (groups: readonly string[]): string[] => {
    const found = new Set(groups)
    for (const group of found) for (const parent of inventory.groups.get(group)?.parents ?? []) found.add(parent)
    return [...found]
  }
  const isNamed = (group: string): boolean => group !== 'all' && group !== 'ungrouped'

  const rowOf = ({ name, spans, groups }: InventoryHost): HostRow => ({
    ...{ name, span: spans.at(-1), fails: failing.has(name), ...factsOf(simulation, name) },
    groups: groups.filter(isNamed),
    allGroups: withParents(groups).filter(isNamed),
    nodeGroup: textVariable(simulation, name, 'openshift_node_group_name'),
    ...labelsOf(simulation, name, nodes.get(name)),
    connectsTo: whole.run
      .definitions(name, 'ansible_host')
      .flatMap(({ setting }) => (setting ? pyStr(setting.value) : []))[0],
  })

  const [master] = whole.run.membership.members('masters') ?? []
  const defined = [variable(simulation, master, 'openshift_node_groups') ?? []]
    .flat()
    .flatMap((item) => textAt(item, 'name') ?? [])
  const usesNodeGroups = tree.release !== undefined && !isBefore(tree, 10)
  return {
    hosts: [...inventory.hosts.values()].map(rowOf),
    groups: [...inventory.groups.values()]
      .filter(({ name, children }) => isNamed(name) && children.length === 0)
      .map(({ name }) => name),
    nodeGroups: !usesNodeGroups ? [] : defined.length > 0 ? defined : STANDARD_NODE_GROUPS,
    apiName:
      textVariable(simulation, master, 'openshift_master_cluster_public_hostname') ??
      textVariable(simulation, master, 'openshift_master_cluster_hostname') ??
      master,
    appsDomain: textVariable(simulation, master, 'openshift_master_default_subdomain'),
  }
}
