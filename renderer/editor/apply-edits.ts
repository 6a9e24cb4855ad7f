import type { TextEdit } from '../../simulator/base/span'

/** Edits at one offset go in in the order given. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let edited = ''
  let done = 0
  for (const { offset, remove, insert } of edits.toSorted((a, b) => a.offset - b.offset)) {
    edited += text.slice(done, offset) + insert
    done = Math.max(done, offset + remove)
  }
  return edited + text.slice(done)
}
