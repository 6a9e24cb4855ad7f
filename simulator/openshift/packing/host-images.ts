import { basename } from '../../base/paths'
import { isDict, type Dict } from '../../values'
import { documentsOf, readsOf, textOf } from '../../world'
import { at, listAt, textAt } from '../cluster/manifest'
import type { Install } from '../rules/views/install'
import { workloads } from '../rules/views/workloads'
import { isBefore } from '../tree'
import { builds } from './build'
import type { ImageUse, Use } from './use'
import { useBy } from './workloads'

/** The images that files on the hosts name. */

interface HostFile extends Use {
  readonly document: Dict
}

const STATIC_PODS = '/etc/origin/node/pods/*.yaml'
const RECYCLER = '/etc/origin/master/recycler_pod.yaml'
const NODE_CONFIGS = '/etc/origin/node/*node-config.yaml'
const MASTER_CONFIG = '/etc/origin/master/master-config.yaml'
const CRIO_CONFIG = '/etc/crio/crio.conf'

function hostFiles(install: Install, pattern: string): HostFile[] {
  return install.hosts.flatMap((host) => {
    const { disk } = install.simulated.world.machine(host)
    return disk.glob(pattern).flatMap((path) => {
      const file = disk.file(path)
      const documents = file && documentsOf(file.content)
      const [document] = Array.isArray(documents) ? documents.filter(isDict) : []
      if (!file?.origin || !document) return []
      // A later phase may edit the file, but the first to write it needs what it names.
      let origin = file.origin
      while (origin.previous) origin = origin.previous
      return [{ document, what: basename(path), step: origin.step, hosts: [host], reads: readsOf(file) }]
    })
  })
}

const podImages = (files: readonly HostFile[], need: ImageUse['need'], kind: string): ImageUse[] =>
  files.flatMap(({ document, what, ...use }) =>
    listAt(document, 'spec', 'containers').flatMap((container) => {
      const reference = textAt(container, 'image')
      return reference ? [{ ...use, reference, need, what: `${kind} ${what}` }] : []
    }),
  )

function pauseImages(install: Install): ImageUse[] {
  return install.hosts.flatMap((host): ImageUse[] => {
    const file = install.simulated.world.machine(host).disk.file(CRIO_CONFIG)
    const text = file && textOf(file.content)
    const reference = typeof text === 'string' ? /^pause_image = "(.+)"/m.exec(text)?.[1] : undefined
    if (!file?.origin || !reference) return []
    const use = { step: file.origin.step, hosts: [host], reads: readsOf(file) }
    return [{ ...use, reference, need: 'install', what: 'the sandbox of every pod, under CRI-O' }]
  })
}

/** OpenShift fills in `${version}` itself, with the build of the program that asks, not with `openshift_image_tag`. */
function formatImages(install: Install): ImageUse[] {
  const { cluster } = install.simulated
  const running = install.view(builds)
  const expand = (
    config: HostFile,
    component: string,
    build: string | undefined,
    use: Partial<ImageUse>,
  ): ImageUse[] => {
    const { document, ...file } = config
    const format = textAt(document, 'imageConfig', 'format')
    if (!format) return []
    const likeliest = build ?? running.node ?? running.master ?? cluster.tree.release
    const tag = at(document, 'imageConfig', 'latest') === true ? 'latest' : `v${likeliest}`
    const reference = format.replaceAll('${component}', component).replaceAll('${version}', tag)
    const isGuess = !build && tag !== 'latest' && format.includes('${version}')
    return [{ ...file, need: 'install', ...use, reads: file.reads, reference, tagFrom: isGuess ? 'build' : undefined }]
  }
  const [master] = hostFiles(install, MASTER_CONFIG)
  const ofMaster = (component: string, use: Partial<ImageUse>): ImageUse[] =>
    master ? expand(master, component, running.master, use) : []
  const hosts = cluster.nodes.select('', true).nodes.map(({ host }) => host)
  // From 3.10 on one image runs both kinds of build.
  const builders = isBefore(cluster.tree, 10) ? ['docker-builder', 'sti-builder'] : ['docker-builder']
  const recycles = master && !install.simulated.world.machine(master.hosts[0] ?? '').disk.exists(RECYCLER)
  return [
    ...hostFiles(install, NODE_CONFIGS).flatMap((config) =>
      expand(config, 'pod', running.node, { what: 'the sandbox of every pod' }),
    ),
    ...install
      .view(workloads)
      .filter(({ object }) => object.kind === 'deploymentconfig')
      .flatMap((workload) =>
        ofMaster('deployer', { ...useBy(install, workload), what: `rolling out ${workload.object.name}` }),
      ),
    ...builders.flatMap((builder) => ofMaster(builder, { need: 'later', what: 'builds', hosts })),
    ...(recycles ? ofMaster('recycler', { need: 'later', what: 'recycling volumes', hosts }) : []),
  ]
}

export const hostImages = (install: Install): ImageUse[] => [
  ...podImages(hostFiles(install, STATIC_PODS), 'install', 'static pod'),
  ...podImages(hostFiles(install, RECYCLER), 'later', 'recycling volumes, by'),
  ...pauseImages(install),
  ...formatImages(install),
]
