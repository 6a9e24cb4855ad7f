import { groupBy } from '../../../base/group-by'
import { InputError } from '../../../base/errors'
import type { Step } from '../../../engine'
import { isDict, type Dict } from '../../../values'
import { documentsOf, textOf, type Content, type Disk } from '../../../world'
import { at } from '../../cluster/manifest'
import type { Install } from './install'

/** A daemon's configuration file, as the run left it on one of the typical hosts. */
export interface WrittenFile {
  readonly host: string
  readonly path: string
  readonly disk: Disk
  readonly content: Content
  /** The task that first wrote it. */
  readonly step: Step
}

export interface Config {
  readonly host: string
  readonly path: string
  readonly disk: Disk
  readonly document: Dict
  /** Why it is not YAML. Its document is empty then. */
  readonly error?: InputError
  /** The phase in which its daemon first reads it. */
  readonly phase: string | null
  /** Set for a node group's config map. */
  readonly nodeGroup?: string
}

const DAEMON_FILE = /\/(master\/master-config\.yaml|node\/(bootstrap-)?node-config\.yaml|etcd\.conf|haproxy\.cfg)$/

/** Found by the tasks that wrote them, since a tree may put them anywhere. */
function daemonFiles({ simulated: { run, world }, typicalHosts }: Install): WrittenFile[] {
  const typical = new Set(typicalHosts)
  const found = new Map<string, WrittenFile>()
  for (const step of run.steps) {
    if (step.action !== 'template' && step.action !== 'copy') continue
    for (const { host, args } of step.results) {
      const path = typical.has(host) ? args?.get('dest') : undefined
      if (typeof path !== 'string' || !DAEMON_FILE.test(path) || found.has(host + path)) continue
      // With a local connection, the host's files are the control host's.
      const disk = [world.machine(host).disk, world.control.disk].find((one) => one.file(path)?.origin)
      const file = disk?.file(path)
      if (disk && file?.fidelity === 'exact') found.set(host + path, { host, path, disk, content: file.content, step })
    }
  }
  return [...found.values()]
}

export const filesNamed = (install: Install, ending: string): WrittenFile[] =>
  install.view(daemonFiles).filter(({ path }) => path.endsWith(ending))

export function textIn({ content }: WrittenFile): string {
  const text = textOf(content)
  return typeof text === 'string' ? text : ''
}

function documentIn(content: Content): Pick<Config, 'document' | 'error'> | undefined {
  const documents = documentsOf(content)
  if (documents instanceof InputError) return { document: new Map(), error: documents }
  return Array.isArray(documents) && isDict(documents[0]) ? { document: documents[0] } : undefined
}

function configsIn(files: readonly WrittenFile[], phaseOf: (file: WrittenFile) => string | null): Config[] {
  return files.flatMap((file) => {
    const parsed = documentIn(file.content)
    return parsed ? [{ ...file, ...parsed, phase: phaseOf(file) }] : []
  })
}

export const masterConfigs = (install: Install): Config[] =>
  configsIn(filesNamed(install, '/master-config.yaml'), ({ step }) => install.simulated.phases.of(step))

/** The first master's, which speaks for the cluster. */
export const masterConfig = (install: Install): Config | undefined => install.view(masterConfigs)[0]

/** The files on the nodes and, from 3.10 on, the config maps of the node groups that some node is in. */
export function nodeConfigs(install: Install): Config[] {
  const { cluster, world } = install.simulated
  const inGroups = groupBy(cluster.nodes.all(), ({ group }) => group ?? '')
  const ofGroups = [...inGroups].flatMap(([nodeGroup, nodes]): Config[] => {
    const map = nodeGroup ? cluster.objects.get('configmap', 'openshift-node', nodeGroup) : undefined
    const text = at(map?.manifest, 'data', 'node-config.yaml')
    const parsed = typeof text === 'string' ? documentIn(text) : undefined
    const [{ host }, phase] = [nodes[0], install.nodePhase(nodes.map((node) => node.host))]
    const path = '/etc/origin/node/node-config.yaml'
    return parsed ? [{ host, path, disk: world.machine(host).disk, ...parsed, phase, nodeGroup }] : []
  })
  const order = install.simulated.phases.list.map(({ id }) => id)
  return [
    ...ofGroups,
    ...configsIn(filesNamed(install, 'node-config.yaml'), ({ host }) => install.nodePhase([host])),
  ].sort((a, b) => order.indexOf(a.phase ?? '') - order.indexOf(b.phase ?? ''))
}
