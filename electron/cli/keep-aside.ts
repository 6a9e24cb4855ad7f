import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { writeAtomically } from '../service/store/write-atomically'

/**
 * Writes what a file held into a copy beside it, and gives the copy's path. That is hidden, so that Ansible does not
 * read it as part of an inventory folder, and never takes the place of an earlier one.
 */
export function keepAside(file: string, content: Uint8Array, before: 'fix' | 'import'): string {
  const first = join(dirname(file), `.${basename(file)}.before-${before}`)
  let copy = first
  for (let number = 2; existsSync(copy); number++) copy = `${first}.${number}`
  writeAtomically(copy, content)
  return copy
}
