import type { Step } from '../../engine/run'
import type { ImageList } from '../../world'
import { textAt } from '../cluster/manifest'
import type { Install } from '../rules/views/install'
import { builds } from './build'
import { hostImages } from './host-images'
import { monitoringImages } from './monitoring'
import { formatImage, parseImage } from './reference'
import { joinHosts, type ImageUse } from './use'
import { streamImages, workloadImages } from './workloads'

const withoutRegistry = (reference: string): string => {
  const name = parseImage(reference)
  return name ? formatImage({ ...name, registry: undefined }) : reference
}

/** What tasks pull or ask a registry about. */
function taskImages({ simulated: { world } }: Install): ImageUse[] {
  const { images } = world.options.site
  const entries = world.ledger.filter(({ kind }) => kind === 'image')
  // The health check tries one registry after another. The one that has the image counts, or else the first.
  const tried = new Map<Step, Map<string, string>>()
  for (const { name, step } of entries) {
    const ofStep = tried.get(step) ?? new Map<string, string>()
    if (!ofStep.has(withoutRegistry(name)) || images?.has(name)) ofStep.set(withoutRegistry(name), name)
    tried.set(step, ofStep)
  }
  return entries
    .filter(({ name, step, use }) => use === 'pull' || tried.get(step)?.get(withoutRegistry(name)) === name)
    .map(({ name, use, step, host, reads }) => ({
      ...{ reference: name, need: 'install', step, reads, hosts: [host] },
      what: use === 'pull' ? 'pulled by the installer' : 'looked for by the installer',
    }))
}

/** Every image that the install or the cluster that it leaves will pull, in the order of the run. No examples. */
export function imageUses(install: Install): ImageUse[] {
  const { cluster, phases } = install.simulated
  const madeUp = `:v${install.view(builds).madeUp}`
  const withFloatingTag = (use: ImageUse): ImageUse =>
    use.reference.endsWith(madeUp)
      ? { ...use, reference: `${use.reference.slice(0, -madeUp.length)}:v${cluster.tree.release}`, tagFrom: 'build' }
      : use
  const uses = [
    ...taskImages(install),
    ...hostImages(install),
    ...workloadImages(install),
    ...monitoringImages(install),
  ]
  return joinHosts(uses, ({ reference, what, step }) => `${reference} ${what} ${phases.of(step)}`).map(withFloatingTag)
}

/** The images of the image streams that come with the examples. They are slow to read. */
export function exampleImages({ simulated: { run, cluster } }: Install): ImageUse[] {
  // Up to 3.9 the streams are pointed at the mirror by a pipeline, which the model of the shell does not follow.
  const [, from = '', to = ''] =
    run.steps
      .filter(({ role }) => role === 'openshift_examples')
      .flatMap(({ results }) => results)
      .map(({ args }) => /sed -i 's\|([^|]+)\|([^|]+)\|g'/.exec(textAt(args, '_raw_params') ?? ''))
      .find(Boolean) ?? []
  return cluster.objects.list('imagestream', 'openshift').flatMap((stream) =>
    [...streamImages(stream)].map(([tag, image]): ImageUse => {
      const { step, reads } = stream
      return { reference: image.replace(from, to), need: 'example', what: `imagestream ${tag}`, step, reads, hosts: [] }
    }),
  )
}

/** Where the tag cannot be told, any tag of the image will do. */
export function lacksImage(list: ImageList, { reference, tagFrom }: ImageUse): boolean {
  if (!tagFrom) return !list.has(reference)
  const tags = new Set([...list.images].flatMap((image) => parseImage(image)?.tag ?? []))
  return ![...tags].some((tag) => list.has(reference.replace(/[^:]*$/, tag)))
}
