import { AnsibleError } from '../../base/errors'
import { walkReads, type Read } from '../../engine/reads'
import { isDict, iterate, LazyMapping, literalEval, pyStr, toBoolean, type Dict, type Value } from '../../values'
import { asDict, documentsOf, type HostTask } from '../../world'
import { isBefore, type TreeDescription } from '../tree'
import { at, labelsAt, listAt, textAt } from './manifest'
import type { ObjectStore } from './objects'
import { compileSelector, parseLabels, type Labels } from './selectors'

export interface ClusterNode {
  /** As the cluster knows it. */
  readonly name: string
  /** As the inventory knows it. */
  readonly host: string
  readonly address?: string
  /** From 3.10 on. */
  readonly group?: string
  readonly labels: Labels
  readonly schedulable: boolean
  /** The variables that gave it its labels and its schedulability. */
  readonly reads: readonly Read[]
}

export interface NodeListing {
  readonly nodes: readonly ClusterNode[]
  /** As `oc get nodes -o json` prints them. */
  readonly list: Dict
}

const LABEL_VARIABLES = new Set(['openshift_node_group_name', 'openshift_node_groups', 'openshift_node_labels'])
const READY = { conditions: [{ type: 'Ready', status: 'True' }] }

export class Nodes {
  private readonly byName = new Map<string, ClusterNode>()
  private readonly listings = new Map<string, NodeListing>()
  private readonly groups = new WeakMap<object, Pick<ClusterNode, 'labels' | 'reads'>>()
  private allReads?: readonly Read[]

  constructor(
    private readonly tree: TreeDescription,
    private readonly objects: ObjectStore,
  ) {}

  all(): ClusterNode[] {
    return [...this.byName.values()]
  }

  get isEmpty(): boolean {
    return this.byName.size === 0
  }

  get(name: string): ClusterNode | undefined {
    return this.byName.get(name.toLowerCase())
  }

  /** The task's host joins under this name, unless a node has it already. */
  register(task: HostTask, name: string): ClusterNode {
    return this.get(name) ?? this.join(task, name, task.call.host, (variable) => task.variable(variable))
  }

  /** As `register`, but a node that is there already takes up the labels that its group has now. */
  rejoin(task: HostTask, name: string): ClusterNode {
    const before = this.get(name)
    if (!before || before.host !== task.call.host) return this.register(task, name)
    const after = this.join(task, name, before.host, (variable) => task.variable(variable))
    const labels = new Map([...before.labels, ...after.labels])
    return this.set({ ...after, labels, schedulable: before.schedulable, reads: [...after.reads, ...before.reads] })
  }

  /** The nodes that an earlier install of this inventory would have left. */
  assumeInstalled(task: HostTask): void {
    const [groups, hostvars] = [task.variable('groups'), task.variable('hostvars')]
    for (const host of iterate(entry(groups, 'nodes') ?? []).map(pyStr)) {
      const variables = entry(hostvars, host)
      const name = entry(variables, 'l_kubelet_node_name') ?? at(entry(variables, 'openshift'), 'node', 'nodename')
      const node = this.join(task, typeof name === 'string' ? name : host, host, (variable) =>
        entry(variables, variable),
      )
      const labels = isBefore(this.tree, 10) ? labelsAt(asMapping(entry(variables, 'openshift_node_labels'))) : []
      const schedulable = toBoolean(entry(variables, 'openshift_schedulable') ?? true) ?? true
      this.change(node, { labels: new Map([...node.labels, ...labels]), schedulable }, [])
    }
  }

  change(
    node: ClusterNode,
    change: Partial<Pick<ClusterNode, 'labels' | 'schedulable'>>,
    reads: readonly Read[],
  ): void {
    this.set({ ...node, ...change, reads: [...node.reads, ...reads] })
  }

  /** Answered once for as long as no node changes, since each host of a large cluster asks the same. */
  select(selector: string, onlySchedulable = false): NodeListing {
    const key = `${onlySchedulable} ${selector}`
    let listing = this.listings.get(key)
    if (!listing) {
      const matches = compileSelector(selector)
      const nodes = this.all()
        .filter((node) => matches(node.labels) && (node.schedulable || !onlySchedulable))
        .sort((a, b) => (a.name < b.name ? -1 : 1))
      this.listings.set(key, (listing = { nodes, list: asDict({ kind: 'List', items: nodes.map(manifestOf) }) }))
    }
    return listing
  }

  /** What decides which nodes a selector finds. */
  get reads(): readonly Read[] {
    return (this.allReads ??= [...new Set(this.all().flatMap((node) => node.reads))])
  }

  private set(node: ClusterNode): ClusterNode {
    this.byName.set(node.name, node)
    this.listings.clear()
    this.allReads = undefined
    return node
  }

  private join(
    task: HostTask,
    given: string,
    host: string,
    variable: (name: string) => Value | undefined,
  ): ClusterNode {
    const name = given.toLowerCase()
    const named = isBefore(this.tree, 10) ? undefined : variable('openshift_node_group_name')
    const group = typeof named === 'string' ? named : undefined
    const ofGroup = group === undefined ? undefined : this.groupLabels(group, variable)
    const own = task.call.reads.filter((read) => LABEL_VARIABLES.has(read.name) && (read.host ?? host) === host)
    const builtIn = parseLabels(
      `kubernetes.io/hostname=${name},beta.kubernetes.io/os=linux,beta.kubernetes.io/arch=amd64`,
    )
    return this.set({
      name,
      host,
      address: task.world.knownFacts.get(host)?.address,
      group,
      labels: new Map([...builtIn, ...(ofGroup?.labels ?? [])]),
      schedulable: true,
      reads: [...own, ...(ofGroup?.reads ?? [])],
    })
  }

  /** A node takes its labels from its group's config map. Where this run made none, the inventory says what it holds. */
  private groupLabels(
    group: string,
    variable: (name: string) => Value | undefined,
  ): Pick<ClusterNode, 'labels' | 'reads'> {
    const map = this.objects.get('configmap', 'openshift-node', group)
    const text = at(map?.manifest, 'data', 'node-config.yaml')
    const documents = typeof text === 'string' ? documentsOf(text) : undefined
    if (map && Array.isArray(documents)) {
      let found = this.groups.get(map)
      if (!found) {
        const reads: Read[] = []
        walkReads(map.reads, (read) => void (read.name === 'openshift_node_groups' && reads.push(read)))
        const labels = parseLabels(
          listAt(documents[0] as Value, 'kubeletArguments', 'node-labels')
            .map(pyStr)
            .join(','),
        )
        this.groups.set(map, (found = { labels, reads: reads.slice(0, 1) }))
      }
      return found
    }
    const listed = [variable('openshift_node_groups') ?? []].flat().find((item) => textAt(item, 'name') === group)
    const roles = group.replace('all-in-one', 'master-infra-compute').match(/master|infra|compute/g) ?? []
    const labels = listed
      ? listAt(listed, 'labels').map(pyStr)
      : roles.map((role) => `node-role.kubernetes.io/${role}=true`)
    return { labels: parseLabels(labels.join(',')), reads: [] }
  }
}

const asMapping = (value: Value | undefined): Value | undefined =>
  typeof value === 'string' ? literalEval(value) : value

function entry(mapping: Value | undefined, key: string): Value | undefined {
  try {
    return isDict(mapping) || mapping instanceof LazyMapping ? mapping.get(key) : undefined
  } catch (error) {
    if (error instanceof AnsibleError) return undefined
    throw error
  }
}

export function manifestOf({ name, labels, schedulable, address }: ClusterNode): Dict {
  const annotations = { 'node.openshift.io/md5sum': 'modelled' }
  const addresses = [...(address ? [{ type: 'InternalIP', address }] : []), { type: 'Hostname', address: name }]
  return asDict({
    kind: 'Node',
    metadata: { name, labels, annotations },
    spec: schedulable ? {} : { unschedulable: true },
    status: { ...READY, addresses },
  })
}
