import { groupBy } from '../../base/group-by'
import { plural } from '../../base/text'
import { textAt } from '../cluster/manifest'
import { parseLabels, selectorOf, type Labels } from '../cluster/selectors'
import { isBefore } from '../tree'
import { mastersOutsideNodes } from './group-membership'
import { listed, type Culprit, type Observation, type Rule } from './rule'
import { blameIfSet, blameValue, blameVariable, changing } from './views/blame'
import { masterConfig } from './views/configs'
import type { Install } from './views/install'
import { hostPortsOf, nodesFor, titleOf, workloads, type Workload } from './views/workloads'

const SELECTOR_NAME = /selector/i
const MASTER_LABEL = 'node-role.kubernetes.io/master'

/** What gives the nodes their labels. */
function blameLabels(install: Install): Culprit[] {
  const host = install.members('nodes').at(-1)
  if (isBefore(install.simulated.tree, 10)) return [blameVariable(install, 'openshift_node_labels', host)]
  return [...blameIfSet(install, ['openshift_node_groups']), blameVariable(install, 'openshift_node_group_name', host)]
}

function blameSelector(install: Install, { object, selector }: Workload): Culprit[] {
  const value = [...(selector ?? [])].flatMap(([key, label]) => [key, label, `${key}=${label}`])
  const trace = { value, about: `${object.namespace} ${object.name}`, reads: object.reads, named: SELECTOR_NAME }
  return blameValue(install, trace)
}

function labelsOnNodes(install: Install): string {
  const pairs = install.simulated.cluster.nodes.all().flatMap(({ labels }) => selectorOf(labels).split(','))
  return listed(
    pairs.filter((pair) => !/^(beta\.)?kubernetes\.io\//.test(pair)),
    6,
  )
}

/** From 3.10 on, the role label stands where a label such as region=infra did. */
function roleInstead(install: Install, selector: Labels, culprit: Culprit | undefined): Observation['remedy'] {
  const role = [...selector]
    .flat()
    .join(' ')
    .match(/infra|master|compute/)?.[0]
  const key = `node-role.kubernetes.io/${role}`
  if (install.simulated.cluster.nodes.select(`${key}=true`, true).nodes.length === 0) return undefined
  const isText = typeof culprit?.read.definition?.value === 'string'
  return changing(culprit, `Select the ${role} nodes`, isText ? `${key}=true` : new Map([[key, 'true']]))
}

function unmatched(install: Install, stranded: readonly [Workload, ...Workload[]], ofSelector: Culprit[]): Observation {
  const [{ selector = new Map(), phase }] = stranded
  const written = selectorOf(selector)
  const [barred] = install.simulated.cluster.nodes.select(written).nodes
  const own = ofSelector.filter(({ kind }) => kind === 'variable')
  const ofNodes = barred ? [blameVariable(install, 'openshift_schedulable', barred.host)] : blameLabels(install)
  // Up to 3.9 the installer itself asks for as many routers as there are matching nodes, which may be none.
  const isUnwanted =
    stranded.every(({ replicas }) => replicas === 0) &&
    install.settings.some(({ name }) => name.endsWith('_replicas') && install.text(name) === '0')
  const which = written ? `has the labels ${written}` : 'is there'
  return {
    id: 'selector-matches-no-node',
    subject: own[0]?.read.name ?? written,
    phase,
    message: `${listed(stranded.map(titleOf))} cannot be placed: no ${barred ? 'schedulable ' : ''}node ${which}.`,
    seen: barred ? `${barred.name} matches, and is unschedulable` : `nodes with ${labelsOnNodes(install)}`,
    wanted: `a schedulable node that ${which}`,
    mild: isUnwanted || stranded.every(({ object }) => object.kind === 'cronjob'),
    culprits: barred ? [...ofNodes, ...ofSelector] : [...own, ...ofNodes, ...ofSelector],
    remedy: barred ? undefined : roleInstead(install, selector, own[0]),
  }
}

/** Pods that take a port of their node need a node each. */
function* crowded(install: Install, placeable: readonly Workload[]): Generator<Observation> {
  const withPorts = placeable.filter((workload) => workload.replicas !== undefined && hostPortsOf(workload).length > 0)
  for (const [port, rivals] of groupBy(withPorts, (workload) => String(hostPortsOf(workload)[0]))) {
    const [{ object, phase }] = rivals
    const pods = rivals.reduce((sum, { replicas = 0 }) => sum + replicas, 0)
    const nodes = new Set(rivals.flatMap((workload) => nodesFor(install, workload)))
    if (pods <= nodes.size) continue
    const counts = blameValue(install, { value: String(pods), about: object.name, named: /replicas|routers/ })
    yield {
      id: 'too-few-nodes',
      subject: object.name,
      phase,
      message: `${listed(rivals.map(titleOf))} wants ${plural(pods, 'pod')} on port ${port}, each on a node of its own, and has ${plural(nodes.size, 'node')}.`,
      seen: plural(nodes.size, 'matching node'),
      wanted: plural(pods, 'matching node'),
      // A rolling deployment counts as done with a quarter of its pods missing.
      mild: nodes.size >= pods * 0.75,
      culprits: [...counts, ...blameIfSet(install, ['openshift_hosted_routers']), ...blameLabels(install)],
      remedy:
        rivals.length === 1 && /replicas$/.test(counts[0]?.read.name ?? '')
          ? changing(counts[0], `Ask for ${nodes.size}`, nodes.size)
          : undefined,
    }
  }
}

function* homelessApplications(install: Install): Generator<Observation> {
  const config = masterConfig(install)
  const written = textAt(config?.document, 'projectConfig', 'defaultNodeSelector') ?? ''
  if (install.simulated.cluster.nodes.select(selectorOf(parseLabels(written)), true).nodes.length > 0) return
  yield {
    id: 'no-node-for-applications',
    subject: 'default',
    phase: null,
    message: `No schedulable node matches the default node selector "${written}", so no application's pod could run.`,
    seen: `nodes with ${labelsOnNodes(install)}`,
    wanted: `a schedulable node with ${written || 'any labels'}`,
    culprits: [...blameIfSet(install, ['osm_default_node_selector']), ...blameLabels(install)],
  }
}

export const unplaceablePod: Rule = function* (install) {
  const { cluster, isPartial } = install.simulated
  // A node that did not join, such as an unreachable one, may be the very one that a pod needs.
  if (isPartial || cluster.nodes.isEmpty || cluster.nodes.all().length < install.members('nodes').length) return
  // The rule on groups says why no node is a master.
  const isExplained = ({ selector }: Workload): boolean =>
    selector?.has(MASTER_LABEL) === true && mastersOutsideNodes(install).length > 0
  const known = install.view(workloads).filter((workload) => workload.selector && !isExplained(workload))
  const stranded = known
    .filter((workload) => nodesFor(install, workload).length === 0)
    .map((workload) => ({ workload, culprits: blameSelector(install, workload) }))
  const bySelector = groupBy(stranded, ({ workload, culprits: [first] }) =>
    first?.kind === 'variable' ? first.read.name : selectorOf(workload.selector ?? new Map()),
  )
  for (const [first, ...others] of bySelector.values())
    yield unmatched(install, [first.workload, ...others.map(({ workload }) => workload)], first.culprits)
  yield* crowded(
    install,
    known.filter((workload) => nodesFor(install, workload).length > 0),
  )
  yield* homelessApplications(install)
}
