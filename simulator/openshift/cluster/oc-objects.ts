import { dumpJson, isDict, pyStr, Unknown, type Dict, type Value } from '../../values'
import {
  asDict,
  known,
  ModuleFailure,
  textOf,
  YamlDocument,
  type Content,
  type FileEntry,
  type Folder,
  type HostTask,
} from '../../world'
import { deleteObjects, getObject, listObjects, PLACEHOLDER, routeHost } from './api'
import type { Cluster } from './cluster'
import { at, normalKind, textAt } from './manifest'
import { ProcessedTemplate } from './templates'

/** What an oc_* module reports under `results`. */
export interface Report {
  readonly changed: boolean
  readonly results: unknown
}

export type OcModule = (cluster: Cluster, task: HostTask) => Report

export const namespaceOf = (task: HostTask): string => task.args.text('namespace') ?? 'default'

export const done = (changed = true, object: Dict = new Map()): Report => ({
  changed,
  results: { returncode: 0, results: [object] },
})

/** Applies files, and the files in folders. Gives the first path that is surely missing. */
export function applyFiles(
  cluster: Cluster,
  task: HostTask,
  namespace: string,
  paths: readonly string[],
): string | undefined {
  for (const path of paths) {
    const found = task.disk.find(path)
    if (found.kind === 'directory') {
      const folder = found.copy()
      if (namespace !== 'openshift') for (const [name, file] of manifestsIn(folder)) task.contentOf(file, name)
      cluster.objects.apply(task, namespace, () => manifestsIn(folder).map(([, file]) => file.content))
      continue
    }
    const file = task.open(path)
    if (!file) return path
    const content = task.contentOf(file, path)
    cluster.objects.apply(task, namespace, () => [content])
  }
  return undefined
}

const manifestsIn = (folder: Folder): [string, FileEntry][] =>
  folder
    .entries()
    .flatMap(([name, entry]) => (entry.kind === 'file' && /\.(json|ya?ml)$/.test(name) ? [[name, entry]] : []))

function list(cluster: Cluster, task: HostTask, kind: string): Report {
  const { args } = task
  const [name, namespace] = [args.text('name'), namespaceOf(task)]
  const query = { kind, selector: args.text('selector'), fieldSelector: args.text('field_selector') }
  const found = name
    ? getObject(cluster, task, kind, namespace, name)
    : listObjects(cluster, task, { ...query, namespace: args.flag('all_namespaces') ? undefined : namespace })
  const data = at(found, 'data')
  const results = {
    returncode: 0,
    results: [found ?? {}],
    stderr: found ? undefined : `Error from server (NotFound): ${kind} "${name}" not found\n`,
    ...(kind === 'service' && { clusterip: '172.30.0.10' }),
    ...(kind === 'secret' && { exists: found !== undefined }),
    ...(args.flag('decode') && {
      decoded: new Map([...(isDict(data) ? data.keys() : [])].map((key) => [key, PLACEHOLDER])),
    }),
  }
  return { changed: false, results }
}

/** A module that lists, deletes and makes objects of one kind. `body` gives the rest of the manifest. */
const ofKind =
  (kind: string, body: (task: HostTask, name: string) => Record<string, unknown> = () => ({})): OcModule =>
  (cluster, task) => {
    const [state, name = '', namespace] = [task.args.text('state'), task.args.text('name'), namespaceOf(task)]
    if (state === 'list') return list(cluster, task, kind)
    if (state === 'absent') return done(deleteObjects(cluster, { kind, namespace }, name))
    const manifest = asDict({ kind, metadata: { name, labels: task.args.dict('labels') }, ...body(task, name) })
    cluster.objects.put(task, manifest, namespace)
    return done(true, manifest)
  }

function object(cluster: Cluster, task: HostTask): Report {
  const { args } = task
  const [state, kinds, namespace] = [args.text('state'), args.texts('kind').map(normalKind), namespaceOf(task)]
  if (state === 'list') return list(cluster, task, kinds[0] ?? '')
  if (state === 'absent') {
    const query = { namespace, selector: args.text('selector') }
    return done(kinds.map((kind) => deleteObjects(cluster, { ...query, kind }, args.text('name'))).includes(true))
  }
  const paths = args.texts('files').map((file) => task.path(file))
  const missing = applyFiles(cluster, task, namespace, paths)
  if (missing !== undefined) throw new ModuleFailure(`error: the path "${missing}" does not exist`)
  if (args.flag('delete_after')) for (const path of paths) task.disk.remove(path)
  const data = at(args.dict('content'), 'data')
  const content: Content | undefined = isDict(data)
    ? new YamlDocument(data)
    : typeof data === 'string'
      ? data
      : undefined
  if (content !== undefined) cluster.objects.apply(task, namespace, () => [content])
  return done()
}

function configMap(task: HostTask): Record<string, unknown> {
  const data = new Map(task.args.dict('from_literal'))
  for (const [key, path] of task.args.dict('from_file')) {
    const file = task.open(task.path(pyStr(known(path))))
    if (!file) throw new ModuleFailure(`error: error reading ${pyStr(path)}: no such file or directory`)
    data.set(key, textOf(task.contentOf(file, pyStr(path))))
  }
  return { data }
}

/** Only the keys are kept. */
function secret(task: HostTask): Record<string, unknown> {
  const items = ['files', 'contents'].flatMap((name) =>
    task.args.raw(name) instanceof Unknown ? [] : task.args.list(name),
  )
  const keys = items.map((item) => (textAt(item, 'name') ?? textAt(item, 'path') ?? '').replace(/.*\//, ''))
  const value = Buffer.from(PLACEHOLDER).toString('base64')
  return { type: task.args.raw('type'), data: new Map(keys.map((key) => [key, value])) }
}

const clusterRole = ofKind('clusterrole', ({ args }) => ({ rules: args.raw('rules') ?? [] }))

const route = ofKind('route', (task, name) => ({
  spec: {
    host: task.args.raw('host') || routeHost(task, name, namespaceOf(task)),
    to: { name: task.args.raw('service_name') },
  },
}))

function processTemplate(cluster: Cluster, task: HostTask): Report {
  const { args } = task
  const [name = '', namespace, content] = [args.text('template_name'), namespaceOf(task), args.text('content')]
  if (args.text('state') === 'list') return done(false)
  // The module writes each value as Python prints it, with its quotes turned into JSON's.
  const asText = (value: Value): string | Unknown =>
    value instanceof Unknown ? value : isDict(value) || Array.isArray(value) ? dumpJson(value) : pyStr(value)
  const parameters = new Map([...args.dict('params')].map(([key, value]) => [pyStr(key), asText(value)]))
  const stored = content === undefined ? cluster.objects.get('template', namespace, name)?.manifest : undefined
  const processed = new ProcessedTemplate(content ?? (() => stored), parameters)
  if (args.flag('create')) cluster.objects.apply(task, namespace, () => [processed])
  return done()
}

export const OBJECT_MODULES: Readonly<Record<string, OcModule>> = {
  oc_obj: object,
  oc_process: processTemplate,
  oc_configmap: ofKind('configmap', configMap),
  oc_secret: ofKind('secret', secret),
  oc_serviceaccount: ofKind('serviceaccount'),
  oc_clusterrole(cluster, task) {
    if (task.args.text('state') !== 'list') return clusterRole(cluster, task)
    const results = getObject(cluster, task, 'clusterrole', '', task.args.required('name'))
    return { changed: false, results: { returncode: 0, results } }
  },
  oc_storageclass: ofKind('storageclass', ({ args }) => ({ provisioner: args.raw('provisioner') })),
  oc_service: ofKind('service', ({ args }) => ({ spec: { ports: args.raw('ports'), selector: args.raw('selector') } })),
  oc_pvc: ofKind('persistentvolumeclaim', ({ args }) => ({
    spec: {
      storageClassName: args.raw('storage_class_name'),
      resources: { requests: { storage: args.raw('volume_capacity') } },
    },
  })),
  oc_project: ofKind('namespace', ({ args }, name) => {
    const selector = args.raw('node_selector') === undefined ? undefined : args.texts('node_selector').join(',')
    return { metadata: { name, annotations: { 'openshift.io/node-selector': selector } } }
  }),
  oc_route(cluster, task) {
    if (task.args.text('state') !== 'list') return route(cluster, task)
    // This module alone lists without the wrapping.
    return {
      changed: false,
      results: [getObject(cluster, task, 'route', namespaceOf(task), task.args.required('name')) ?? {}],
    }
  },
}
