import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { InputError } from '../../simulator/base/errors'
import { decodeExactly, encodeExactly } from '../../simulator/base/exact-text'
import { groupBy } from '../../simulator/base/group-by'
import type { Fix } from '../../simulator/base/span'
import { applyEdits } from '../../simulator/yaml/source'
import { diskFiles } from '../service/disk-files'
import { writeAtomically } from '../service/store/write-atomically'
import { inventoryFiles } from '../service/workspaces/inventory-files'
import { keepAside } from './keep-aside'

type Contents = ReadonlyMap<string, Uint8Array>

const contentOf = (file: string): Uint8Array => diskFiles.read(file) ?? new Uint8Array()

export const inventoryAsItIs = (inventories: readonly string[]): Contents =>
  new Map(inventoryFiles({ inventories: [...inventories] }).map((file) => [file, contentOf(file)]))

/** @param asRead the files that the fix was made for, which the window may have saved since */
export function applyFix(fix: Fix, asRead?: Contents): void {
  const changes = [...groupBy(fix.edits, (edit) => edit.file)].map(([file, edits]) => {
    const before = contentOf(file)
    if (Buffer.compare(asRead?.get(file) ?? before, before) !== 0)
      throw new InputError(`${file} was changed meanwhile, so it is left as it is. Try again.`)
    return { file, before, after: encodeExactly(applyEdits(decodeExactly(before), edits)) }
  })
  for (const { file, before, after } of changes) {
    mkdirSync(dirname(file), { recursive: true })
    const copy = keepAside(file, before, 'fix')
    writeAtomically(file, after)
    console.log(`Changed ${file}. To undo it, copy ${copy} back.`)
  }
}
