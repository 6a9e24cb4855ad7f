import { groupBy } from '../../base/group-by'
import type { Install } from '../rules/views/install'
import { outsideContacts } from './addresses'
import { exampleImages, imageUses, lacksImage } from './images'
import { packageUses, type PackageUse } from './packages'
import { formatImage, isPublicRegistry, parseImage } from './reference'
import { Registries } from './registries'
import type { Packed, PackedImage, PackedPackage, PackingList } from './shape'
import { unknownsOf } from './unknowns'
import { phaseAt, type ImageUse, type Use } from './use'

export interface PackingOptions {
  readonly examples?: boolean
  /** The run of `prerequisites.yml`, which counts as one phase before the install's own. */
  readonly prerequisites?: Install
}

const PREREQUISITES = { id: 'prerequisites', title: 'Prerequisites' }
const NEEDS = ['install', 'check', 'later', 'example']

type InPhase<Kind> = Kind & { readonly phase: string | null }
type Group<Item> = readonly [Item, ...Item[]]

const groupsOf = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Group<Item>[] => [
  ...groupBy(items, keyOf).values(),
]

const strongest = <Kind extends { readonly need: string }>(uses: Group<Kind>): Kind =>
  uses.reduce((best, use) => (NEEDS.indexOf(use.need) < NEEDS.indexOf(best.need) ? use : best))

const usesOf = (uses: readonly InPhase<Use>[]): Packed['uses'] =>
  uses.map(({ phase, what, hosts }) => ({ phase, what, hosts }))

function packImages(uses: readonly InPhase<ImageUse>[], install: Install, registries: Registries): PackedImage[] {
  const { images } = install.simulated.site
  const asked = (reference: string): string => {
    const name = parseImage(reference)
    return name ? formatImage(registries.qualified(name)) : reference
  }
  return groupsOf(uses, ({ reference }) => asked(reference)).map((group) => {
    const { reference, need, phase } = strongest(group)
    const name = parseImage(reference)
    const mirror = name && registries.inMirror(name)
    return {
      ...{ reference: asked(reference), need, phase, uses: usesOf(group) },
      source: name && formatImage(registries.sourceOf(name)),
      mirror: mirror && formatImage(mirror),
      escapes: name !== undefined && mirror !== undefined && isPublicRegistry(registries.qualified(name).registry),
      guessedTag: group.every(({ tagFrom }) => tagFrom !== undefined),
      lacking: images !== undefined && group.some((use) => lacksImage(images, use)),
    }
  })
}

function packPackages(uses: readonly InPhase<PackageUse>[]): PackedPackage[] {
  return groupsOf(uses, ({ name }) => name).map((group) => {
    const { name, phase } = group.find(({ lacking }) => lacking) ?? group[0]
    const { request } = group.find((use) => use.request !== name) ?? group[0]
    const lacking = group.some((use) => use.lacking)
    return { name, request, phase, lacking, need: strongest(group).need, uses: usesOf(group) }
  })
}

function firstLack({
  phases,
  images,
  packages,
}: Pick<PackingList, 'phases' | 'images' | 'packages'>): PackingList['firstLack'] {
  const lacking = [
    ...images
      .filter(({ lacking, need }) => lacking && need === 'install')
      .map((it) => [it.phase, it.reference] as const),
    ...packages.filter(({ lacking }) => lacking).map((it) => [it.phase, it.request] as const),
  ]
  const phase = phases.find(({ id }) => lacking.some(([phase]) => phase === id))?.id ?? null
  const names = lacking.filter(([own]) => own === phase).map(([, name]) => name)
  return names.length > 0 ? { phase, names } : undefined
}

/** All that has to be carried into a site with no internet for this install. */
export function packingList(install: Install, { examples = false, prerequisites }: PackingOptions = {}): PackingList {
  const installs = prerequisites ? [prerequisites, install] : [install]
  const inPhases = <Kind extends Pick<Use, 'step'>>(find: (of: Install) => readonly Kind[]): InPhase<Kind>[] =>
    installs.flatMap((of) =>
      find(of).map((use) => ({ ...use, phase: of === install ? phaseAt(install, use.step) : PREREQUISITES.id })),
    )
  const registries = new Registries(install)
  const ofExamples = exampleImages(install)
  const withExamples = (of: Install): ImageUse[] => [...of.view(imageUses), ...(of === install ? ofExamples : [])]
  const uses = inPhases(withExamples).filter(({ need }) => examples || need !== 'example')
  const contacts = inPhases((of) => outsideContacts(of, withExamples(of), registries))
  const { site } = install.simulated
  const phases = [
    ...(prerequisites ? [PREREQUISITES] : []),
    ...install.simulated.phases.list.map(({ id, title }) => ({ id, title })),
  ]
  const [images, packages] = [packImages(uses, install, registries), packPackages(inPhases(packageUses))]
  return {
    ...{ phases, mirror: registries.mirror, images, packages },
    addresses: groupsOf(contacts, ({ address }) => address).map((group) => ({
      ...{ address: group[0].address, phase: group[0].phase },
      why: [...new Set(group.map(({ why }) => why))],
    })),
    checked: { images: site.images !== undefined, packages: site.packages !== undefined },
    firstLack: firstLack({ phases, images, packages }),
    unknown: unknownsOf(install, uses, images, examples ? 0 : new Set(ofExamples.map((it) => it.reference)).size),
  }
}
