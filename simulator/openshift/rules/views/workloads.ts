import { findUnknown, isDict, type Dict, type Value } from '../../../values'
import { at, labelsAt, listAt, textAt } from '../../cluster/manifest'
import type { ClusterNode } from '../../cluster/nodes'
import type { ClusterObject } from '../../cluster/objects'
import { parseLabels, selectorOf, type Labels } from '../../cluster/selectors'
import type { Install } from './install'

/** Something that the run asked the cluster to run. */
export interface Workload {
  readonly object: ClusterObject
  readonly phase: string | null
  readonly pod: Dict
  readonly containers: readonly Value[]
  /** Its own and its project's together. Undefined where it cannot be known. */
  readonly selector?: Labels
  /** Undefined for one that runs on every node that matches, or whose number cannot be known. */
  readonly replicas?: number
}

const KINDS = 'deploymentconfig deployment daemonset statefulset replicationcontroller job cronjob pod'.split(' ')

function podOf({ kind, manifest }: ClusterObject): Value | undefined {
  if (kind === 'pod') return at(manifest, 'spec')
  return at(kind === 'cronjob' ? at(manifest, 'spec', 'jobTemplate') : manifest, 'spec', 'template', 'spec')
}

export function workloads({ simulated: { cluster, phases } }: Install): Workload[] {
  const objects = KINDS.flatMap((kind) => cluster.objects.list(kind)).sort((a, b) => a.step.index - b.step.index)
  return objects.flatMap((object) => {
    const pod = podOf(object)
    if (!isDict(pod) || object.namespace === 'openshift') return []
    const project = cluster.objects.get('namespace', '', object.namespace)?.manifest
    const ofProject = parseLabels(textAt(project, 'metadata', 'annotations', 'openshift.io/node-selector') ?? '')
    const isKnown = !findUnknown([at(pod, 'nodeSelector') ?? null, at(project, 'metadata', 'annotations') ?? null])
    const replicas = object.kind === 'daemonset' ? NaN : Number(textAt(object.manifest, 'spec', 'replicas') ?? 1)
    return {
      object,
      phase: phases.of(object.step),
      pod,
      containers: [...listAt(pod, 'initContainers'), ...listAt(pod, 'containers')],
      selector: isKnown ? new Map([...ofProject, ...labelsAt(pod, 'nodeSelector')]) : undefined,
      replicas: Number.isNaN(replicas) ? undefined : replicas,
    }
  })
}

/** A DaemonSet's pods also run on unschedulable nodes. */
export const nodesFor = (install: Install, { object, selector }: Workload): readonly ClusterNode[] =>
  selector ? install.simulated.cluster.nodes.select(selectorOf(selector), object.kind !== 'daemonset').nodes : []

/** The ports that its pods take on their node. */
export function hostPortsOf({ pod, containers }: Workload): number[] {
  const key = at(pod, 'hostNetwork') === true ? 'containerPort' : 'hostPort'
  const ports = containers.flatMap((container) => listAt(container, 'ports').map((port) => Number(textAt(port, key))))
  return [...new Set(ports.filter((port) => port > 0))]
}

export const titleOf = ({ object }: Workload): string => `${object.namespace}/${object.name}`
