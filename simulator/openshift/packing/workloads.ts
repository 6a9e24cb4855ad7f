import { AnsibleError } from '../../base/errors'
import { isDict, parseJson, type Value } from '../../values'
import type { Cluster } from '../cluster/cluster'
import { at, listAt, textAt } from '../cluster/manifest'
import type { ClusterObject } from '../cluster/objects'
import type { Install } from '../rules/views/install'
import { nodesFor, workloads, type Workload } from '../rules/views/workloads'
import type { ImageUse, Use } from './use'

export function useBy(install: Install, workload: Workload): Use {
  const { kind, name, step, reads } = workload.object
  return { what: `${kind} ${name}`, step, reads, hosts: nodesFor(install, workload).map(({ host }) => host) }
}

/** The images that an image stream, or one tag of it, takes from a registry, by `stream:tag`. */
export function streamImages({ kind, name, manifest }: ClusterObject): Map<string, string> {
  const tags = kind === 'imagestreamtag' ? [at(manifest, 'tag')] : listAt(manifest, 'spec', 'tags')
  return new Map(
    tags
      .filter((tag) => textAt(tag, 'from', 'kind') === 'DockerImage')
      .map((tag) => [
        kind === 'imagestreamtag' ? name : `${name}:${textAt(tag, 'name')}`,
        textAt(tag, 'from', 'name') ?? '',
      ]),
  )
}

/** What the object's triggers watch. A kind that has no triggers of its own keeps them in an annotation. */
function triggersOf({ manifest }: ClusterObject): Value[] {
  const own = listAt(manifest, 'spec', 'triggers').flatMap((trigger) => at(trigger, 'imageChangeParams') ?? [])
  try {
    const annotation = textAt(manifest, 'metadata', 'annotations', 'image.openshift.io/triggers')
    return [...own, ...[parseJson(annotation ?? '[]')].flat().filter(isDict)]
  } catch (error) {
    if (error instanceof AnsibleError) return own
    throw error
  }
}

/** The image that a trigger puts in the place of the one that the container names. */
function triggeredImage({ objects }: Cluster, object: ClusterObject, container: string): string | undefined {
  const trigger = triggersOf(object).find(
    (item) =>
      listAt(item, 'containerNames').includes(container) || textAt(item, 'fieldPath')?.includes(`"${container}"`),
  )
  const tag = textAt(trigger, 'from', 'name')
  if (tag === undefined) return undefined
  const namespace = textAt(trigger, 'from', 'namespace') ?? object.namespace
  const stream =
    objects.get('imagestreamtag', namespace, tag) ?? objects.get('imagestream', namespace, tag.replace(/:.*/, ''))
  return stream && streamImages(stream).get(tag)
}

/** The images of every pod that the run's manifests describe. */
export function workloadImages(install: Install): ImageUse[] {
  return install.view(workloads).flatMap((workload) =>
    workload.containers.flatMap((container): ImageUse[] => {
      const { object } = workload
      const image =
        triggeredImage(install.simulated.cluster, object, textAt(container, 'name') ?? '') ?? at(container, 'image')
      if (typeof image !== 'string' || image.trim() === '') return []
      return [{ ...useBy(install, workload), reference: image, need: object.kind === 'cronjob' ? 'later' : 'install' }]
    }),
  )
}
