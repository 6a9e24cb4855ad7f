import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { LimitError } from '../../../simulator/base/errors'
import { decodeExactly } from '../../../simulator/base/exact-text'
import { diskFiles } from '../disk-files'

const MAX_EDITED_BYTES = 8 * 1024 ** 2

/** A file as it is on disk. A byte that is not UTF-8 is a lone surrogate in the text. */
export interface DiskFile {
  readonly text: string
  /** Null where there is no such file. */
  readonly hash: string | null
}

export const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex')

export function readDiskFile(path: string): DiskFile {
  if (diskFiles.kind(path) === 'file' && statSync(path).size > MAX_EDITED_BYTES) {
    throw new LimitError(`${path} is larger than 8 MB, which is more than the editor opens.`)
  }
  const bytes = diskFiles.read(path)
  return bytes ? { text: decodeExactly(bytes), hash: hashOf(bytes) } : { text: '', hash: null }
}
