import type { TextEdit } from '../../simulator/base/span'

const ESCAPED_BYTES = /[\udc80-\udcff]+/gu

/** The editor has a character for each byte that is not UTF-8, where the simulator may have one for several. */
function editorOffset(text: string, decodedOffset: number): number {
  let offset = decodedOffset
  for (const { 0: run, index } of text.matchAll(ESCAPED_BYTES)) {
    if (index >= offset) break
    offset += run.length - new TextDecoder().decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0) & 0xff)).length
  }
  return offset
}

/** Edits at one offset go in in the order given. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let edited = ''
  let done = 0
  for (const { offset, remove, insert } of edits.toSorted((a, b) => a.offset - b.offset)) {
    edited += text.slice(done, editorOffset(text, offset)) + insert
    done = Math.max(done, editorOffset(text, offset + remove))
  }
  return edited + text.slice(done)
}
