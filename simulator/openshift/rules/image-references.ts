import { groupBy } from '../../base/group-by'
import { evidence } from '../../world'
import { imageUses, isPublicRegistry, lacksImage, parseImage, type ImageUse } from '../packing'
import { listed, type Culprit, type Observation, type Rule } from './rule'
import { blameIfSet, blameValue, blameVariable, changing } from './views/blame'
import { imageFormat, mirrorOf } from './views/images'
import type { Install } from './views/install'

const PLACEHOLDER = /\$?[<{(]+\s*(component|version)\s*[>})]+|\$(component|version)\b/g

/** The first use of each image that the install itself needs. */
function neededImages(install: Install): ImageUse[] {
  const needed = install.view(imageUses).filter(({ need }) => need === 'install')
  return [...groupBy(needed, ({ reference }) => reference).values()].map(([first]) => first)
}

function blameImage(install: Install, { reference: image, reads }: ImageUse): Culprit[] {
  const [name = '', tag = ''] = image.split(/:(?=[^/]*$)/)
  const named = /image|oreg_url|registry|_repo$|prefix|version|_release$/
  return blameValue(install, {
    value: [image, name, tag].filter(Boolean),
    about: `image ${name.replace(/.*\//, '')}`,
    reads,
    named,
  })
}

/** Whether `oreg_url` gave the image the part that is wrong with it. */
const isFormatBroken = (format: string): boolean => !parseImage(format.replace(/\$\{(component|version)\}/g, 'x'))

function* malformed(install: Install): Generator<Observation> {
  const format = install.text('oreg_url')
  const uses = install.view(neededImages)
  const ofFormat = blameIfSet(install, ['oreg_url'])
  const culpritsOf = (use: ImageUse): Culprit[] =>
    format && isFormatBroken(format) ? ofFormat : blameImage(install, use)
  const broken = uses
    .filter(({ reference }) => !parseImage(reference))
    .map((use) => ({ use, culprits: culpritsOf(use) }))
  for (const [subject, [{ use, culprits }]] of groupBy(broken, ({ culprits }) => culprits[0]?.read.name ?? '')) {
    if (!subject) continue
    const mended = format?.replace(PLACEHOLDER, (_, a?: string, b?: string) => `\${${a ?? b}}`).replace(/^\w+:\/\//, '')
    yield {
      id: 'image-malformed',
      subject,
      phase: install.simulated.phases.of(use.step),
      message: `The install would ask for the image "${use.reference}", which no registry can have.`,
      seen: use.reference,
      wanted: 'registry/path/name:tag, with the path and the name in lower case',
      culprits,
      remedy:
        subject === 'oreg_url' && mended && !isFormatBroken(mended)
          ? changing(culprits[0], `Write ${mended}`, mended)
          : undefined,
    }
  }
  if (broken.length > 0 || !format || format.includes('${component}') || !uses[0]) return
  yield {
    id: 'image-malformed',
    subject: 'oreg_url',
    phase: install.simulated.phases.of(uses[0].step),
    message: 'oreg_url lacks ${component}, so every component would run one and the same image.',
    seen: format,
    wanted: 'registry/path/name-${component}:${version}',
    culprits: ofFormat,
  }
}

function* missing(install: Install, uses: readonly ImageUse[]): Generator<Observation> {
  const { site, phases } = install.simulated
  const absent = uses.filter((use) => site.images && lacksImage(site.images, use))
  const [first] = absent
  if (!first) return
  const images = absent.map(({ reference }) => reference)
  yield {
    id: 'image-missing',
    subject: 'images',
    phase: phases.of(first.step),
    message: `The site's list of images lacks ${listed(images)}.`,
    seen: `no ${listed(images, 20)}`,
    wanted: 'every image that the install pulls',
    culprits: [{ kind: 'site', read: evidence('images', first.reference) }, ...blameImage(install, first)],
  }
}

function* escaping(install: Install, uses: readonly ImageUse[]): Generator<Observation> {
  const mirror = mirrorOf(install)
  if (!mirror) return
  const isSearched = install.text('openshift_docker_additional_registries')?.includes(mirror) === true
  // 3.10 makes some names from the registry's host alone, and so loses a folder that the whole mirror lies below.
  const folder = /^([^/]+\/.+\/)[^/]+\/[^/]+$/.exec(imageFormat(install) ?? '')?.[1]
  const escapes = ({ reference }: ImageUse): boolean => {
    const registry = parseImage(reference)?.registry
    if (registry === mirror) return folder !== undefined && !reference.startsWith(folder)
    return registry === undefined ? !isSearched : isPublicRegistry(registry)
  }
  const strays = uses.filter(escapes)
  const [first] = strays
  if (!first) return
  const [images, place] = [strays.map(({ reference }) => reference), folder ?? mirror]
  const sources = strays.slice(0, 6).flatMap((use) => blameImage(install, use).slice(0, 1))
  const own = sources.filter(({ kind }) => kind === 'variable')
  yield {
    id: 'image-escapes-mirror',
    subject: 'images',
    phase: install.simulated.phases.of(first.step),
    message: `The cluster's images come from ${place}, but not ${listed(images)}.`,
    seen: listed(images, 20),
    wanted: `images below ${place}`,
    culprits: [...own, ...sources.slice(0, 2), blameVariable(install, 'oreg_url'), ...sources],
  }
}

export const imageReferences: Rule = (install) => {
  const faults = [...malformed(install)]
  if (faults.some(({ subject }) => subject === 'oreg_url')) return faults
  const uses = install.view(neededImages).filter(({ reference }) => parseImage(reference))
  return [...faults, ...(install.simulated.site.images ? missing : escaping)(install, uses)]
}
