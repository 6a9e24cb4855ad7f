import { copyFileSync, createReadStream, mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { buffer } from 'node:stream/consumers'
import type { Parser, ReadEntry } from 'tar'
import { InputError, LimitError } from '../../../simulator/base/errors'
import { isInside } from '../../../simulator/base/paths'
import { diskFiles, toSimulatorPath } from '../disk-files'

const MAX_BYTES = 2 * 1024 ** 3
const MAX_ENTRIES = 200_000

export async function pack(folder: string, names: string[]): Promise<Buffer> {
  const { create } = await import('tar')
  return buffer(create({ cwd: folder, portable: true }, names))
}

/** Windows makes symbolic links only for administrators. A junction or a copy serves as well for reading. */
function link(target: string, path: string, written: string): void {
  mkdirSync(dirname(path), { recursive: true })
  if (process.platform !== 'win32') symlinkSync(written, path)
  else if (diskFiles.kind(target) === 'directory') symlinkSync(target, path, 'junction')
  else copyFileSync(target, path)
}

/** A link may lead through another, so they are made in rounds. Gives those that lead nowhere inside the folder. */
function makeLinks(root: string, links: ReadonlyMap<string, string>): string[] {
  const waiting = new Map(links)
  for (let before = Infinity; waiting.size < before;) {
    before = waiting.size
    for (const [name, written] of waiting) {
      const parent = diskFiles.realPath(posix.dirname(posix.join(root, name)))
      const target = diskFiles.realPath(posix.join(parent, written))
      if (posix.isAbsolute(written) || !isInside(root, parent) || !isInside(root, target) || !diskFiles.kind(target))
        continue
      link(target, join(parent, posix.basename(name)), posix.relative(parent, target) || '.')
      waiting.delete(name)
    }
  }
  return [...waiting.keys()]
}

const isDiskFull = ({ code }: NodeJS.ErrnoException): boolean => code === 'ENOSPC' || code === 'EDQUOT'

/** Given the file itself, the library inflates 16 MB of it at once, and cannot be stopped at a limit. */
async function feed(source: Readable, reader: Parser): Promise<void> {
  try {
    await pipeline(source, reader)
  } catch (error) {
    throw error instanceof Error && 'tarCode' in error && !isDiskFull(error)
      ? new InputError(`The archive is refused: ${error.message}`)
      : error
  }
}

/** Writes only inside `folder`, which must exist, and nothing if it is too large. Gives the links that were left out. */
export async function unpack(archive: string, folder: string): Promise<string[]> {
  const { extract, list } = await import('tar')
  const source = createReadStream(archive)
  const links = new Map<string, string>()
  let [bytes, entries] = [0, 0]
  function note({ path, type, size, linkpath = '' }: ReadEntry): void {
    if (type === 'SymbolicLink') links.set(path, linkpath)
    if ((bytes += size) > MAX_BYTES || ++entries > MAX_ENTRIES)
      source.destroy(new LimitError('The archive holds more than 2 GiB or 200,000 files.'))
  }
  await feed(source, list({ strict: true, onReadEntry: note }))
  await feed(
    createReadStream(archive),
    extract({
      cwd: folder,
      strict: true,
      preserveOwner: false,
      umask: 0o077,
      filter: (_, entry) => 'type' in entry && entry.type !== 'SymbolicLink',
    }),
  )
  return makeLinks(diskFiles.realPath(toSimulatorPath(folder)), links)
}
