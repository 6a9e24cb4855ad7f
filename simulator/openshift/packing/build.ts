import type { Install } from '../rules/views/install'
import { isBefore } from '../tree'
import { isEnterprise } from './use'

/** Which build of the release, such as 3.11.98, the hosts will run. Undefined where nothing says. */
export interface Builds {
  readonly node?: string
  readonly master?: string
  /** The one that the model's repositories offer, where the real ones very likely offer another. */
  readonly madeUp?: string
}

const buildIn = (text = ''): string | undefined => /\d+\.\d+\.\d+/.exec(text)?.[0]

export function builds(install: Install): Builds {
  const { cluster, tree, site } = install.simulated
  const [inPackages, inTag] = ['openshift_pkg_version', 'openshift_image_tag'].map((name) =>
    buildIn(install.text(name)),
  )
  const enterprise = isEnterprise(install)
  const [listed] = (
    site.packages?.matchingVersions(`${enterprise ? 'atomic-openshift' : 'origin'}-${tree.release}*`) ?? []
  )
    .flatMap((version) => buildIn(version) ?? [])
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
  // OKD has one build of a release, which is the model's.
  const only = enterprise ? undefined : cluster.version
  const node = inPackages ?? listed ?? only
  return {
    node,
    // From 3.10 on the masters run from an image.
    master: isBefore(tree, 10) ? node : (inTag ?? only),
    madeUp: [node, inTag, only].includes(cluster.version) ? undefined : cluster.version,
  }
}
