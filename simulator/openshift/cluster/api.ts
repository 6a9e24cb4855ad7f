import { dict, type Dict } from '../../values'
import { asDict, type HostTask } from '../../world'
import type { Cluster } from './cluster'
import { at, labelsAt, listAt, overlay, textAt } from './manifest'
import { manifestOf } from './nodes'
import type { ClusterObject } from './objects'
import { compileSelector, selectorOf } from './selectors'

/** What the API server of a healthy cluster answers. */

export interface Query {
  readonly kind: string
  /** Undefined for all namespaces. */
  readonly namespace?: string
  readonly selector?: string
  readonly fieldSelector?: string
}

export const PLACEHOLDER = 'modelled'
const DEFAULT_SUBDOMAIN = 'router.default.svc.cluster.local'
const ENCODED = Buffer.from(PLACEHOLDER).toString('base64')

/** Kinds that a new cluster has none of, so that the installer asks whether it has made them before. */
const MADE_BY_INSTALLER =
  /^(configmap|secret|persistentvolume|persistentvolumeclaim|oauthclient|service|endpoint|template|replicationcontroller)$/

/** Kinds that the installer makes and then waits for. */
const AWAITED = /^(deploymentconfig|deployment|daemonset|route)$/
/** Its operator makes what is in it. */
const RUN_BY_OPERATOR = 'openshift-monitoring'
const WORKLOADS = ['deploymentconfig', 'deployment', 'daemonset', 'statefulset', 'replicationcontroller']

const CONDITIONS = ['Ready', 'Available', 'Complete', 'Bound'].map((type) => ({ type, status: 'True' }))
const RUN_AS = { securityContext: { runAsUser: 1000000000, fsGroup: 1000000000 } }

/** What controllers add to an object once it is up. */
function settled(kind: string, name: string, namespace: string, manifest: Dict): Dict {
  const given = at(manifest, 'spec', 'replicas')
  const replicas = Number(textAt(manifest, 'spec', 'replicas') ?? 1) || 1
  const counts =
    'replicas readyReplicas updatedReplicas availableReplicas numberReady numberAvailable desiredNumberScheduled currentNumberScheduled updatedNumberScheduled'
  const annotations = {
    'openshift.io/sa.scc.uid-range': '1000000000/10000',
    'openshift.io/sa.scc.supplemental-groups': '1000000000/10000',
    'openshift.io/sa.scc.mcs': 's0:c1,c0',
    'openshift.io/deployment.phase': 'Complete',
  }
  const isToken =
    kind === 'secret' && (/service-account-token/.test(textAt(manifest, 'type') ?? '') || /-token-/.test(name))
  const defaults = asDict({
    metadata: { name, namespace, labels: {}, annotations, resourceVersion: '1', generation: 1 },
    spec: {
      ...(WORKLOADS.includes(kind) && {
        replicas: given ?? 1,
        selector: at(manifest, 'spec', 'selector') ? {} : { name },
      }),
      ...(kind === 'pod' && { ...RUN_AS, containers: [RUN_AS] }),
      ...(kind === 'route' && { host: `${name}-${namespace}.${DEFAULT_SUBDOMAIN}` }),
      ...(kind === 'service' && { clusterIP: '172.30.0.10' }),
    },
    subsets: kind === 'endpoint' ? [{ addresses: [{ ip: '10.128.0.10' }], ports: [{ port: 8080 }] }] : undefined,
    rules: kind === 'clusterrole' ? [] : undefined,
    data: isToken ? { token: ENCODED, 'ca.crt': ENCODED, 'service-ca.crt': ENCODED } : undefined,
  })
  const containers = listAt(manifest, 'spec', 'containers')
  const status = {
    ...Object.fromEntries(counts.split(' ').map((count) => [count, replicas])),
    ...{ latestVersion: 1, observedGeneration: 1, succeeded: 1, podIP: '10.128.0.10' },
    phase: kind.startsWith('persistentvolume') ? 'Bound' : kind === 'namespace' ? 'Active' : 'Running',
    conditions: CONDITIONS,
    containerStatuses: (containers.length > 0 ? containers : [null]).map(() => ({ ready: true })),
  }
  return overlay(overlay(defaults, manifest), asDict({ status }))
}

const settledObject = ({ kind, name, namespace, manifest }: ClusterObject): Dict =>
  settled(kind, name, namespace, manifest)

export function getObject(
  cluster: Cluster,
  task: HostTask,
  kind: string,
  namespace: string,
  name: string,
): Dict | undefined {
  if (kind === 'node') return manifestOf(cluster.nodes.register(task, name))
  const stored = cluster.objects.get(kind, namespace, name)
  if (stored) return settledObject(stored)
  const madeByController =
    (kind === 'replicationcontroller' &&
      getObject(cluster, task, 'deploymentconfig', namespace, name.replace(/-\d+$/, ''))) ||
    (kind === 'endpoint' && cluster.objects.get('service', namespace, name)) ||
    (kind === 'secret' && name.includes('-token-')) ||
    (kind === 'service' && name === 'kubernetes')
  if (!madeByController && MADE_BY_INSTALLER.test(kind)) return undefined
  if (AWAITED.test(kind) && cluster.isInstalled && namespace !== RUN_BY_OPERATOR) {
    if (!cluster.isFullyKnown) task.guess()
    return undefined
  }
  return settled(
    kind,
    name,
    namespace,
    asDict(kind === 'route' ? { spec: { host: routeHost(task, name, namespace) } } : {}),
  )
}

export function routeHost(task: HostTask, name: string, namespace: string): string {
  const subdomain = task.variable('openshift_master_default_subdomain')
  return `${name}-${namespace}.${typeof subdomain === 'string' && subdomain ? subdomain : DEFAULT_SUBDOMAIN}`
}

/** A `List` of what matches. */
export function listObjects(cluster: Cluster, task: HostTask, query: Query): Dict {
  const { kind, namespace, selector = '', fieldSelector = '' } = query
  if (kind === 'node') {
    const nodes = cluster.nodesFor(task)
    const onlySchedulable = /unschedulable(!=true|==?false)/.test(fieldSelector)
    if (selector !== '' || onlySchedulable) task.restOn(nodes.reads)
    if (cluster.isInstalled) task.computed()
    return nodes.select(selector, onlySchedulable).list
  }
  const matches = compileSelector(selector)
  const items =
    kind === 'pod'
      ? WORKLOADS.flatMap((workload) => cluster.objects.list(workload, namespace))
          .filter(({ manifest }) => matches(labelsAt(manifest, 'spec', 'template', 'metadata', 'labels')))
          .flatMap((workload) => podsOf(cluster, task, workload))
      : cluster.objects
          .list(kind, namespace)
          .filter(({ manifest }) => matches(labelsAt(manifest, 'metadata', 'labels')))
          .map(settledObject)
  // The pods may belong to something that the model did not see made.
  if (kind === 'pod' && items.length === 0 && !cluster.isFullyKnown) task.guess()
  return dict({ kind: 'List', items })
}

/** Every pod comes up. A daemon set has one on each node that its selector finds. */
function podsOf(cluster: Cluster, task: HostTask, { kind, name, namespace, manifest }: ClusterObject): Dict[] {
  const template = at(manifest, 'spec', 'template')
  const count =
    kind === 'daemonset'
      ? cluster.nodesFor(task).select(selectorOf(labelsAt(template, 'spec', 'nodeSelector'))).nodes.length
      : Number(textAt(manifest, 'spec', 'replicas') ?? 1)
  const containers = listAt(template, 'spec', 'containers').map((container) => ({
    name: at(container, 'name'),
    ...RUN_AS,
  }))
  const pod = asDict({ metadata: { labels: at(template, 'metadata', 'labels') }, spec: { containers } })
  return Array.from({ length: Math.min(count, 5000) }, (_, index) =>
    settled('pod', `${name}-${index + 1}`, namespace, pod),
  )
}

/** Deletes by name, or else all that a selector finds. Says whether there was anything. */
export function deleteObjects(
  cluster: Cluster,
  { kind, namespace = 'default', selector }: Query,
  name?: string,
): boolean {
  const matches = compileSelector(selector ?? '')
  const isMeant = (object: ClusterObject): boolean =>
    name === undefined ? matches(labelsAt(object.manifest, 'metadata', 'labels')) : object.name === name
  // Looking into the library would mean reading all of it.
  const names =
    namespace === 'openshift'
      ? []
      : cluster.objects
          .list(kind, namespace)
          .filter(isMeant)
          .map((object) => object.name)
  for (const doomed of name === undefined ? names : [name]) cluster.objects.delete(kind, namespace, doomed)
  return names.length > 0
}
