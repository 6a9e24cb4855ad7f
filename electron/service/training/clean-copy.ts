/** What an exercise takes from a workspace. It goes by way of a bundle, which has none of the secrets. */
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, isInside, join, relativeTo } from '../../../simulator/base/paths'
import { decodeText } from '../../../simulator/base/text'
import type { PredictRequest } from '../../../simulator/predict/request'
import { toJs } from '../../../simulator/values'
import { readSite } from '../../../simulator/world'
import { TREE } from '../bundles/bundle'
import { bundleOf } from '../bundles/export'
import { settingsIn, unpackBundle } from '../bundles/unpack'
import { diskFiles } from '../disk-files'
import { snapshotInventory } from '../runs/snapshot'
import type { Workspace } from '../workspaces'
import { SITE, SITE_FILES, START } from './site'

interface CleanCopy extends Pick<Workspace, 'root' | 'inventories' | 'facts' | 'images' | 'packages'> {
  /** Of the tree's files. */
  readonly digest: string
}

export function cleanCopyOf(
  workspace: Workspace,
  { overlay, vaultPasswords }: PredictRequest,
  parent: string,
): CleanCopy {
  const { bundle } = bundleOf(workspace, { keepSecrets: false, replaceNames: false, overlay, vaultPasswords })
  const hash = createHash('sha256')
  for (const { name, bytes } of bundle.files) if (isInside(TREE, name)) hash.update(`${name}\0`).update(bytes)
  const settings = settingsIn(unpackBundle(bundle, parent), bundle.manifest.workspace!)
  return { ...settings, digest: hash.digest('hex').slice(0, 8) }
}

/** The text of the exercise's inventory and site, by the path in its folder. */
export function filesOf(
  copy: CleanCopy,
  hosts: readonly string[],
): { files: Map<string, string>; inventories: string[] } {
  const snapshot = snapshotInventory(copy.inventories)
  const inOneFolder = snapshot.sources.every((source) => /^0(\/|$)/.test(source))
  const place = (name: string): string => (inOneFolder ? relativeTo('0', name) || '.' : name)
  const files = new Map(snapshot.files.map((file) => [join(START, place(file.copy)), decodeText(file.bytes)]))
  const site = readSite(diskFiles, copy)
  const stated = ['localhost', ...hosts]
    .map((host) => [host, site.statedFacts(host)] as const)
    .filter(([, facts]) => facts.size > 0)
  if (stated.length > 0) files.set(join(SITE, SITE_FILES.facts), JSON.stringify(toJs(new Map(stated)), null, 2))
  for (const list of ['images', 'packages'] as const) {
    if (copy[list]) files.set(join(SITE, SITE_FILES[list]), decodeText(readFileSync(copy[list])))
  }
  return { files, inventories: snapshot.sources.map(place) }
}

/** Gives the tree's path in the course. Exercises with the same playbooks share them. */
export function moveTree({ root, digest }: CleanCopy, course: string): string {
  // The folder goes along, since its name says whether the tree's links are in a table.
  const unpacked = dirname(root)
  const kept = join('trees', `${digest}-${basename(unpacked)}`)
  if (!diskFiles.kind(join(course, kept))) {
    for (const name of diskFiles.list(unpacked)) if (name !== TREE) rmSync(join(unpacked, name), { recursive: true })
    mkdirSync(join(course, 'trees'), { recursive: true })
    renameSync(unpacked, join(course, kept))
  }
  return join(kept, TREE)
}
