import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { encodeExactly } from '../../../simulator/base/exact-text'
import { reasonOf } from '../server/describe-error'
import { StoreError, writeAtomically } from '../store'
import { hashOf, readDiskFile, type DiskFile } from './disk-file'
import type { Draft } from './drafts'

export interface SaveResult {
  /** False where the file is no longer the one that the text was made from. It is then left alone. */
  readonly saved: boolean
  readonly disk: DiskFile
}

export function saveFile(path: string, { text, base }: Draft): SaveResult {
  const bytes = encodeExactly(text)
  const hash = hashOf(bytes)
  const disk = readDiskFile(path)
  if (disk.hash === hash) return { saved: true, disk }
  if (disk.hash !== base) return { saved: false, disk }
  try {
    mkdirSync(dirname(path), { recursive: true })
    writeAtomically(path, bytes)
  } catch (error) {
    throw new StoreError(`${path} could not be saved: ${reasonOf(error)}. The file is as it was.`)
  }
  return { saved: true, disk: { text, hash } }
}
