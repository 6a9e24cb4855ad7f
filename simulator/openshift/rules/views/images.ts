import type { Read, Step } from '../../../engine'
import { isDict, type Value } from '../../../values'
import { documentsOf } from '../../../world'
import { at, textAt } from '../../cluster/manifest'
import { masterConfig } from './configs'
import type { Install } from './install'
import { workloads } from './workloads'

/** An image that the install needs, with the first task that names it. */
export interface ImageUse {
  readonly image: string
  readonly step: Step
  readonly reads: readonly Read[]
  /** The monitoring operator is given names alone, and adds the tags itself. */
  readonly isUntagged?: boolean
}

function baseImagesIn(value: Value | undefined): string[] {
  if (!isDict(value)) return []
  return [...value].flatMap(([key, entry]) =>
    typeof entry === 'string' && /baseImage$/i.test(String(key)) ? [entry] : baseImagesIn(entry),
  )
}

function monitoringImages({ simulated: { cluster } }: Install): ImageUse[] {
  const map = cluster.objects.get('configmap', 'openshift-monitoring', 'cluster-monitoring-config')
  const text = at(map?.manifest, 'data', 'config.yaml')
  const documents = typeof text === 'string' ? documentsOf(text) : undefined
  if (!map || !Array.isArray(documents)) return []
  return baseImagesIn(documents[0]).map((image) => ({ image, step: map.step, reads: map.reads, isUntagged: true }))
}

export function imageUses(install: Install): ImageUse[] {
  const pulled = install.simulated.world.ledger.filter(({ kind }) => kind === 'image')
  const ofPods = install.view(workloads).flatMap(({ object: { step, reads, manifest }, containers }) => {
    // An image stream's trigger fills in the image, and the manifest holds a blank or a mere name.
    const isTriggered = /ImageChange|image\.openshift\.io\/triggers/.test(
      `${textAt(manifest, 'spec', 'triggers')} ${textAt(manifest, 'metadata', 'annotations')}`,
    )
    const images = containers.map((container) => at(container, 'image'))
    return images.flatMap((image) =>
      typeof image === 'string' && (!isTriggered || image.includes('/')) ? [{ image, step, reads }] : [],
    )
  })
  const first = new Map<string, ImageUse>()
  const uses = [...pulled.map(({ name, step, reads }) => ({ image: name, step, reads })), ...ofPods]
  for (const use of [...uses, ...monitoringImages(install)]) {
    if (use.step.index < (first.get(use.image)?.step.index ?? Infinity)) first.set(use.image, use)
  }
  return [...first.values()].filter(({ image }) => image.trim() !== '').sort((a, b) => a.step.index - b.step.index)
}

/** The pattern that the cluster makes its own components' images from. */
export const imageFormat = (install: Install): string | undefined =>
  textAt(masterConfig(install)?.document, 'imageConfig', 'format') ?? install.text('oreg_url')

export const registryOf = (image: string): string | undefined => /^([^/]*[.:][^/]*|localhost)\//.exec(image)?.[1]

const PUBLIC_REGISTRY = /(^|\.)(docker\.io|quay\.io|redhat\.(com|io)|gcr\.io|k8s\.io|centos\.org|fedoraproject\.org)$/

export const isPublic = (registry: string): boolean => PUBLIC_REGISTRY.test(registry)

/** The site's own registry, where the cluster's images come from one. */
export function mirrorOf(install: Install): string | undefined {
  const registry = registryOf(imageFormat(install) ?? '')
  return registry && !isPublic(registry) ? registry : undefined
}
