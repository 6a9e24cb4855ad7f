import { plural } from '../../base/text'
import type { Install } from '../rules/views/install'
import type { PackedImage } from './shape'
import type { ImageUse } from './use'

/** What a packing list cannot tell, the gravest first. */
export function unknownsOf(
  { simulated: { run, cluster, world } }: Install,
  uses: readonly ImageUse[],
  images: readonly PackedImage[],
  examplesLeftOut: number,
): string[] {
  const [failure] = run.failures
  const guessed = new Set(uses.map(({ tagFrom }) => tagFrom))
  const malformed = images.filter(({ source }) => source === undefined).map(({ reference }) => reference)
  const hasPackages = world.ledger.some(({ kind }) => kind === 'package')
  const hasBroker = cluster.objects.get('deploymentconfig', 'openshift-ansible-service-broker', 'asb') !== undefined
  return [
    failure &&
      `The install fails${failure.step ? ` at "${failure.step.name}"` : ''}. The simulation carried on past that, but the list may lack what depends on it.`,
    run.unsupported[0] &&
      `The simulator could not follow everything, so the list may be short: ${run.unsupported[0].text}.`,
    malformed.length > 0 && `The scripts leave out what is not a valid image reference: ${malformed.join(', ')}.`,
    guessed.has('build') &&
      'Some tags depend on the build of OpenShift that the site gets, and are listed with the likeliest. Set both openshift_pkg_version and openshift_image_tag to one build, and they are exact.',
    guessed.has('operator') &&
      "The monitoring operator is given no tags, and uses those built into it. The list has those of OKD 3.11's operator.",
    images.some(({ reference, source }) => source !== undefined && source !== reference) &&
      "No inventory says where a mirror's images came from, so each source follows from the image's name. Check any that the site renamed or built.",
    hasPackages &&
      'The dependencies of packages are not known, and neither are the repositories that the hosts have already. Mirror whole repositories, or resolve the list with repotrack.',
    hasBroker &&
      "The service broker's playbook bundles (*-apb) are found in a registry at run time, and are not listed.",
    examplesLeftOut > 0 &&
      `The examples' ${plural(examplesLeftOut, 'image')} are listed only on request. The install does not need them.`,
  ].filter((sentence) => typeof sentence === 'string')
}
