import { isDict, pyStr, type Dict, type Value } from '../../values'
import { asDict, Arguments, ModuleFailure, pullImage, type HostTask } from '../../world'
import { deleteObjects } from './api'
import { writePair } from './certificates'
import type { Cluster } from './cluster'
import { applyEdit, parseKey, type Edit } from './key-paths'
import { normalKind, textAt } from './manifest'
import { done, namespaceOf, type OcModule, type Report } from './oc-objects'
import { parseLabels } from './selectors'

/** The oc_* modules that change nodes and objects that are already there, and those behind `oc adm`. */

function manageNode(cluster: Cluster, task: HostTask): Report {
  const schedulable = task.args.flag('schedulable')
  const nodes = task.args.texts('node').map((name) => cluster.nodes.rejoin(task, name))
  const changing = nodes.filter((node) => schedulable !== undefined && node.schedulable !== schedulable)
  const reads = task.call.reads.filter(({ name }) => name.includes('schedulable'))
  for (const node of changing) cluster.nodes.change(node, { schedulable }, reads)
  return done(changing.length > 0)
}

function label(cluster: Cluster, task: HostTask): Report {
  const { args } = task
  const [state, name, selector] = [args.text('state'), args.text('name'), args.text('selector')]
  if (normalKind(args.text('kind') ?? 'node') !== 'node' || state === 'list') return done(state !== 'list')
  const all = cluster.nodesFor(task)
  const nodes =
    name === undefined ? all.select(selector ?? '').nodes : [all.get(name)].filter((node) => node !== undefined)
  let changed = false
  for (const node of nodes) {
    const labels = new Map(node.labels)
    for (const item of args.list('labels')) {
      const [key = '', value = ''] = [textAt(item, 'key'), textAt(item, 'value')]
      changed ||= state === 'absent' ? labels.has(key) : labels.get(key) !== value
      if (state === 'absent') labels.delete(key)
      else labels.set(key, value)
    }
    all.change(node, { labels }, task.call.reads)
  }
  return done(changed)
}

/** The model's manifests are thinner than the real ones, so an edit that does not fit is left out. */
function edited(manifest: Dict, edits: readonly Edit[]): Dict {
  return edits.reduce((before, edit) => {
    try {
      const after = applyEdit(before, edit)
      return isDict(after) ? after : before
    } catch (thrown) {
      if (thrown instanceof ModuleFailure) return before
      throw thrown
    }
  }, manifest)
}

const editsOf = (items: readonly Value[], separator?: string): Edit[] =>
  items.filter(isDict).map((item) => {
    const args = new Arguments(item)
    return {
      path: parseKey(args.text('key') ?? '', separator),
      value: args.raw('value') ?? null,
      action: args.text('action'),
    }
  })

function change(cluster: Cluster, task: HostTask, edits: readonly Edit[]): Report {
  const [kind = 'dc', name = '', namespace] = [task.args.text('kind'), task.args.text('name'), namespaceOf(task)]
  const stored = cluster.objects.get(normalKind(kind), namespace, name)
  if (stored) cluster.objects.revise(stored, edited(stored.manifest, edits))
  return done()
}

/** `oc adm router` and `oc adm registry`: a deployment config and its service. */
const hosted =
  (component: string, defaultName: string, labelOf: (name: string) => Record<string, string>): OcModule =>
  (cluster, task) => {
    const { args } = task
    const [name = defaultName, namespace] = [args.text('name'), namespaceOf(task)]
    if (args.text('state') === 'absent')
      return done(deleteObjects(cluster, { kind: 'deploymentconfig', namespace }, name))
    const image = args
      .text('images')
      ?.replace('${component}', component)
      .replace('${version}', () => pyStr(task.variable('openshift_image_tag') ?? `v${cluster.version}`))
    const ports = args.texts('ports').map((pair) => {
      const [hostPort, containerPort = hostPort] = pair.split(':').map((port) => parseInt(port, 10))
      return { hostPort, containerPort }
    })
    const labels = labelOf(name)
    const container = { name: component, image, ports, env: [] }
    const pod = { nodeSelector: parseLabels(args.text('selector') ?? ''), containers: [container], volumes: [] }
    const spec = {
      replicas: Number(args.text('replicas') ?? 1),
      selector: labels,
      template: { metadata: { labels }, spec: { ...pod, hostNetwork: component === 'haproxy-router' } },
    }
    const config = asDict({ kind: 'DeploymentConfig', metadata: { name, labels }, spec })
    cluster.objects.put(task, edited(config, editsOf(args.list('edits'))), namespace)
    cluster.objects.put(
      task,
      asDict({ kind: 'Service', metadata: { name, labels }, spec: { selector: labels } }),
      namespace,
    )
    return done()
  }

export const ADMIN_MODULES: Readonly<Record<string, OcModule>> = {
  oc_adm_manage_node: manageNode,
  oc_label: label,
  oc_adm_router: hosted('haproxy-router', 'router', (name) => ({ router: name })),
  oc_adm_registry: hosted('docker-registry', 'docker-registry', () => ({ 'docker-registry': 'default' })),
  oc_scale: (cluster, task) =>
    change(cluster, task, [{ path: ['spec', 'replicas'], value: task.args.raw('replicas') ?? 1 }]),
  oc_edit(cluster, task) {
    const separator = task.args.text('separator')
    const content = [...task.args.dict('content')].map(([key, value]) => ({
      path: parseKey(pyStr(key), separator),
      value,
    }))
    return change(cluster, task, [...content, ...editsOf(task.args.list('edits'), separator)])
  },
  oc_adm_ca_server_cert(_, task) {
    const { args } = task
    const [cert, key] = [args.text('cert'), args.text('key')]
    const changed = args.flag('force') === true || !task.disk.exists(task.path(cert ?? ''))
    writePair({ task, path: (word) => task.path(word) }, cert, key, args.list('hostnames').map(pyStr), changed)
    return done(changed)
  },
  oc_serviceaccount_secret(_, { args }) {
    if (args.text('state') !== 'list') return done()
    return {
      changed: false,
      results: ['token', 'dockercfg'].map((use) => ({ name: `${args.text('service_account')}-${use}-0` })),
    }
  },
  oc_atomic_container(_, task) {
    const image = task.args.required('image').replace(/^docker:/, '')
    if (!pullImage(task, image)) throw new ModuleFailure(`Error: image ${image} not found`)
    return done()
  },
  oc_version({ version, tree: { release = '3.11' } }) {
    const versions = { oc: release, openshift: release, kubernetes: release.replace(/^3/, '1') }
    const forms = Object.entries(versions).flatMap(([name, short]) => {
      const numeric = version.replace(release, short)
      return Object.entries({ [name]: `v${numeric}`, [`${name}_numeric`]: numeric, [`${name}_short`]: short })
    })
    return { changed: false, results: { returncode: 0, ...Object.fromEntries(forms) } }
  },
}
