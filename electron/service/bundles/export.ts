import { LimitError } from '../../../simulator/base/errors'
import type { PredictRequest } from '../../../simulator/predict/request'
import { predictAside } from '../prediction/simulators'
import { readCourse } from '../training/course'
import { requestFor, type Workspace } from '../workspaces'
import { listingOf } from './archive'
import { MAX_BYTES, MAX_ENTRIES, TOO_LARGE, type Bundle } from './bundle'
import { checkedBundle } from './check'
import { Collection, type CollectedFile, type Part } from './collection'
import { gatherWorkspace, type Names } from './gather'
import { scrub, type ScrubOptions, type Scrubbed } from './scrub'
import { gistOf, tryBundle } from './trial'

export interface PreviewFile {
  readonly name: string
  readonly part: Part
  readonly bytes: number
  readonly changed: boolean
}

/** What goes in. */
export interface Preview extends Pick<Scrubbed, 'secrets' | 'names'> {
  readonly files: readonly PreviewFile[]
  readonly leftOut: readonly string[]
  /** The workspace's own, and the bundle's. */
  readonly verdicts: { readonly own: string; readonly bundled: string }
}

export interface Draft {
  readonly bundle: Bundle<CollectedFile>
  readonly preview: Preview
}

/** A bundle that would be refused at the other end is refused here, where that can be mended. */
function check({ manifest, files }: Bundle): void {
  const sizes = [listingOf(manifest), ...files].map(({ bytes }) => bytes.length)
  if (sizes.length > MAX_ENTRIES || sizes.reduce((sum, size) => sum + size) > MAX_BYTES)
    throw new LimitError(`The bundle would be ${TOO_LARGE}.`)
  checkedBundle(JSON.stringify(manifest), files)
}

/** The bundle, in memory. `gathered` has each file's name in it before any host's name was replaced. */
export function bundleOf(
  workspace: Workspace,
  options: ScrubOptions & Pick<PredictRequest, 'overlay'>,
): Scrubbed & { readonly gathered: Names; readonly leftOut: readonly string[] } {
  const [collection, gathered] = [new Collection(options.overlay), new Map() as Names]
  const scrubbed = scrub(collection.bundle(gatherWorkspace(collection, workspace, gathered)), options)
  check(scrubbed.bundle)
  return { ...scrubbed, gathered, leftOut: collection.leftOut }
}

/** Makes the bundle, and predicts it to see that nothing that matters was lost. */
export async function draftBundle(
  workspace: Workspace,
  options: ScrubOptions & Pick<PredictRequest, 'overlay'>,
): Promise<Draft> {
  const own = await requestFor(workspace, options.overlay)
  const request = { ...own, vaultPasswords: options.vaultPasswords ?? own.vaultPasswords }
  const { vaultPasswords, overlay } = request
  const { bundle, changed, nameOf, gathered, ...told } = bundleOf(workspace, { ...options, vaultPasswords, overlay })
  const recordings = (request.recordings ?? []).flatMap((path) => gathered.get(path) ?? []).map(nameOf)
  const [before, bundled] = await Promise.all([
    gistOf(predictAside(workspace, request)),
    tryBundle(bundle, recordings, {
      untrusted: workspace.untrusted,
      vaultPasswords: options.keepSecrets ? vaultPasswords : [],
    }),
  ])
  const files = bundle.files.map(({ name, part, bytes }) => ({
    name,
    part,
    bytes: bytes.length,
    changed: changed.has(name),
  }))
  return { bundle, preview: { ...told, files, verdicts: { own: before, bundled } } }
}

/** A course is written to be handed out, and its answers quote its files, so it goes as it is. */
export function courseBundle(folder: string): Bundle {
  readCourse(folder)
  const collection = new Collection()
  collection.addTree(folder, false)
  const bundle = collection.bundle()
  check(bundle)
  return bundle
}
