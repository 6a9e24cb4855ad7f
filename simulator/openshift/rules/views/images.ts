import { textAt } from '../../cluster/manifest'
import { isPublicRegistry, parseImage } from '../../packing/reference'
import { masterConfig } from './configs'
import type { Install } from './install'

/** The pattern that the cluster makes its own components' images from. */
export const imageFormat = (install: Install): string | undefined =>
  textAt(masterConfig(install)?.document, 'imageConfig', 'format') ?? install.text('oreg_url')

/** The site's own registry, where the cluster's images come from one. */
export function mirrorOf(install: Install): string | undefined {
  const registry = parseImage(imageFormat(install)?.replace(/\$\{\w+\}/g, 'x') ?? '')?.registry
  return registry && !isPublicRegistry(registry) ? registry : undefined
}
