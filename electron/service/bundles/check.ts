import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { dirname, isInside } from '../../../simulator/base/paths'
import { printable } from '../../../simulator/base/text'
import { LINK_TABLE } from '../stored-links'
import { FORMAT, MANIFEST, manifestSchema, staysInside, TREE } from './bundle'
import type { Bundle, BundledFile, Manifest } from './bundle'

/** On Windows these name a device or a hidden stream, or lose their last character. */
const NOT_ON_WINDOWS = /[:*?"<>|]|[. ](?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$)/i

export const refusal = (why: string): InputError => new InputError(`The bundle is refused: ${printable(why)}.`)

function parseManifest(text: string): Manifest {
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch {
    throw refusal(`its ${MANIFEST} is not JSON`)
  }
  if (z.object({ version: z.number().gt(FORMAT.version) }).safeParse(data).success) {
    throw new InputError('This bundle was made by a newer Phasecast. Upgrade to open it.')
  }
  const { data: manifest, error } = manifestSchema.safeParse(data)
  if (manifest) return manifest
  throw refusal(`${error.issues[0]?.message} (${error.issues[0]?.path.join('.')} in ${MANIFEST})`)
}

/** Each folder that has something in it, or is listed as empty. */
export function foldersOf({ manifest: { links, emptyFolders }, files }: Bundle): Set<string> {
  const folders = new Set([TREE])
  const held = [...files.map(({ name }) => name), ...Object.keys(links)]
  for (let folder of [...held.map((name) => dirname(name)), ...emptyFolders]) {
    for (; folder !== '.' && !folders.has(folder); folder = dirname(folder)) folders.add(folder)
  }
  return folders
}

function checkNames(names: readonly string[]): void {
  const seen = new Set<string>()
  for (const name of names) {
    if (!staysInside(name)) throw refusal(`the path ${name} leads outside it`)
    if (seen.has(name)) throw refusal(`it holds ${name} twice`)
    if (name.toLowerCase().endsWith(`/${LINK_TABLE}`)) throw refusal(`the name ${name} is reserved`)
    if (process.platform === 'win32' && NOT_ON_WINDOWS.test(name)) throw refusal(`Windows cannot store ${name}`)
    seen.add(name)
  }
}

/** Each link must lead straight to a real file or folder of the tree, and nothing may lie below one. */
export function checkedBundle(listing: string | undefined, files: readonly BundledFile[]): Bundle {
  const fileNames = files.map(({ name }) => name)
  checkNames(fileNames)
  if (listing === undefined) throw new InputError(`This archive is not a Phasecast bundle: it has no ${MANIFEST}.`)
  const bundle = { manifest: parseManifest(listing), files }
  const { links, workspace } = bundle.manifest
  checkNames(Object.keys(links))
  const real = [...fileNames, ...foldersOf(bundle)]
  checkNames([...real, ...Object.keys(links)])
  const present = new Set(real)
  for (const [link, target] of Object.entries(links)) {
    if (![link, target].every((name) => isInside(TREE, name)) || !present.has(target)) {
      throw refusal(`the link ${link} leads to ${target}, outside its playbooks`)
    }
  }
  if (!workspace) return bundle
  const { playbook, inventories, recordings, facts, images, packages } = workspace
  const missing = [playbook, ...inventories, ...recordings, ...facts, images, packages].find(
    (name) => name !== undefined && !present.has(name) && !Object.hasOwn(links, name),
  )
  if (missing) throw refusal(`it lacks ${missing}`)
  if (!isInside(TREE, playbook)) throw refusal(`the playbook ${playbook} is outside its tree`)
  // The simulator may read the whole folder of an inventory.
  if (inventories.some((name) => dirname(name) === '.' && fileNames.includes(name))) {
    throw refusal('its inventory has no folder of its own')
  }
  return bundle
}
