import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { decodeExactly, encodeExactly } from '../../simulator/base/exact-text'
import { groupBy } from '../../simulator/base/group-by'
import type { Fix } from '../../simulator/base/span'
import { applyEdits } from '../../simulator/yaml/source'
import { writeAtomically } from '../service/store/write-atomically'

/** Keeps each file as it was in a copy that is hidden, so that Ansible does not read it as part of an inventory folder. */
export function applyFix(fix: Fix): void {
  for (const [file, edits] of groupBy(fix.edits, (edit) => edit.file)) {
    const before = existsSync(file) ? readFileSync(file) : Buffer.alloc(0)
    const copy = join(dirname(file), `.${basename(file)}.before-fix`)
    mkdirSync(dirname(file), { recursive: true })
    writeAtomically(copy, before)
    writeAtomically(file, encodeExactly(applyEdits(decodeExactly(before), edits)))
    console.log(`Changed ${file}. To undo it, copy ${copy} back.`)
  }
}
