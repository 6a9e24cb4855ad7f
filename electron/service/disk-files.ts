import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs'
import { resolve, sep } from 'node:path'
import { InputError, LimitError } from '../../simulator/base/errors'
import type { FileKind, Files } from '../../simulator/base/files'
import { reasonOf } from './server/describe-error'
import { withStoredLinks } from './stored-links'

const MAX_FILE_BYTES = 1024 ** 3

/** The absolute form of a path, with the forward slashes that the simulator uses on every system. */
export function toSimulatorPath(path: string): string {
  const absolute = resolve(path).split(sep).join('/')
  // Joining would take the first slash off Windows' \\server\share, and the file would then seem to be missing.
  if (absolute.startsWith('//')) throw new InputError(`${path} is on a network share. Copy it to a local drive.`)
  return absolute
}

function stat(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    // A file in the place of a folder, a loop of links or a name too long: Python's os.path.exists says no to all.
    return undefined
  }
}

function kind(path: string): FileKind | undefined {
  const found = stat(path)
  return found?.isDirectory() ? 'directory' : found?.isFile() ? 'file' : undefined
}

function readable<T>(path: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${reasonOf(error)}.`)
  }
}

export const diskFiles: Files = withStoredLinks({
  kind,
  size: (path) => stat(path)?.size ?? 0,
  read(path) {
    const found = stat(path)
    if (!found?.isFile()) return undefined
    if (found.size > MAX_FILE_BYTES) throw new LimitError(`${path} is larger than 1 GiB`)
    return readable(path, () => readFileSync(path))
  },
  list: (path) => (kind(path) === 'directory' ? readable(path, () => readdirSync(path).sort()) : []),
  realPath: (path) => (stat(path) ? toSimulatorPath(realpathSync.native(path)) : path),
  isExecutable: (path) => ((stat(path)?.mode ?? 0) & 0o111) !== 0,
})
