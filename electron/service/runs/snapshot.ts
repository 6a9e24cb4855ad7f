import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { InputError, LimitError } from '../../../simulator/base/errors'
import { dirname, isInside, join, relativeTo } from '../../../simulator/base/paths'
import { decodeText } from '../../../simulator/base/text'
import { secretsInTexts } from '../bundles/scrub/find-secrets'
import { diskFiles } from '../disk-files'
import { makePrivateFolder } from '../store'
import { inventoryFiles, inventoryFolders } from '../workspaces/inventory-files'
import { FILES, type AttemptRecord } from './attempt'

const MAX_FILES = 10_000
const MAX_BYTES = 256 * 1024 ** 2

/** `{{ inventory_dir }}/certs/router.crt` and `inventory_dir ~ '/certs/router.crt'`. */
const BESIDE_THE_INVENTORY = /inventory_dir\s*(?:\}\}|[~+]\s*['"])\/([^'"\r\n,{}\\]*[^\s'",{}\\])/g

interface SnapshotFile {
  readonly path: string
  readonly copy: string
  readonly bytes: Uint8Array
}

/** The inventory at one moment. Copies lie in a numbered folder for each of the user's, laid out as there. */
export interface InventorySnapshot {
  /** The copy of each source that `-i` names. */
  readonly sources: readonly string[]
  readonly files: readonly SnapshotFile[]
  readonly version: string
}

/** A name may be followed by more settings on its line, or hold spaces itself. */
const namedFiles = (folder: string, bytes: Uint8Array): string[] =>
  [...decodeText(bytes).matchAll(BESIDE_THE_INVENTORY)]
    .flatMap(([, name = '']) => [name, name.split(/\s/)[0]!].map((part) => join(folder, part)))
    .filter((path) => isInside(folder, path) && diskFiles.kind(path) === 'file')

/** Its sources, the group_vars and host_vars beside them, and the files that they name from `inventory_dir`. */
export function snapshotInventory(inventories: string[]): InventorySnapshot {
  const folders = inventoryFolders({ inventories })
  const files = new Map<string, SnapshotFile>()
  let total = 0
  const sources = inventories.map((source) => {
    if (!diskFiles.kind(source)) throw new InputError(`There is no inventory ${source}.`)
    const [folder = ''] = inventoryFolders({ inventories: [source] })
    const copyOf = (path: string): string => join(String(folders.indexOf(folder)), relativeTo(folder, path))
    const add = (path: string): void => {
      if (files.has(path)) return
      if (files.size >= MAX_FILES || (total += diskFiles.size(path)) > MAX_BYTES) {
        throw new LimitError(
          'The inventory has more than 10,000 files or 256 MiB, which is too much to keep for each run.',
        )
      }
      const bytes = diskFiles.read(path) ?? new Uint8Array()
      files.set(path, { path, copy: copyOf(path), bytes })
      namedFiles(folder, bytes).forEach(add)
    }
    inventoryFiles({ inventories: [source] }).forEach(add)
    return copyOf(source)
  })
  const hash = createHash('sha256')
  for (const { copy, bytes } of files.values()) hash.update(`${copy}\0${bytes.length}\0`).update(bytes)
  return { sources, files: [...files.values()], version: hash.digest('hex').slice(0, 8) }
}

/** Found in the text, so also where Ansible cannot read it and quotes the line in its error. */
export const secretsInFiles = (files: readonly Pick<SnapshotFile, 'path' | 'bytes'>[]): string[] =>
  secretsInTexts(
    files.map(({ path, bytes }) => ({ name: path, kind: 'settings', text: decodeText(bytes) })),
    [],
  )

export const describeSnapshot = ({ version, files }: InventorySnapshot): AttemptRecord['inventory'] => ({
  version,
  files: files.map(({ path, copy }) => ({ path, copy })),
})

export function writeSnapshot({ files }: InventorySnapshot, attemptFolder: string): void {
  for (const { path, copy, bytes } of files) {
    const target = join(attemptFolder, FILES.inventory, copy)
    makePrivateFolder(dirname(target))
    writeFileSync(target, bytes, { mode: diskFiles.isExecutable(path) ? 0o700 : 0o600, flush: true })
  }
}
