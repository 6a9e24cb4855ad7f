/** Files that are not the plain UTF-8 that Ansible reads. */
import { decodeDocument } from '../base/decode'
import { InputError } from '../base/errors'
import { whatBinaryIs } from '../base/file-kinds'
import type { Fix } from '../base/span'
import { ANY_PASTED, NOT_PLAIN } from './pasted'
import { applyEdits, Source, type Stretch } from './source'

const SAVE = 'Save the file as UTF-8'

/** For a file that is no text at all, or is UTF-16. Ansible makes nothing of those. */
export function explainNotText(source: Source, bytes: Uint8Array): InputError | undefined {
  const binary = whatBinaryIs(bytes)
  if (binary) return new InputError(`This is ${binary}, and Ansible reads only plain text.`, source.span(0))
  const document = source.text.includes('\0') ? decodeDocument(bytes) : undefined
  if (document === undefined || document.includes('\0')) return undefined
  const message = 'This file is saved as UTF-16, as PowerShell does, and Ansible reads only UTF-8.'
  return new InputError(message, source.span(0), source.fix(SAVE, 0, source.text.length, document))
}

/** For a file with zero bytes, which are the likeliest cause of whatever is wrong from there on. */
export function explainZeros(source: Source): InputError | undefined {
  const { text } = source
  const zero = text.indexOf('\0')
  if (zero < 0) return undefined
  const message = /\0[^\0]\0/.test(text)
    ? 'From this line on the file is UTF-16, as after ">>" in PowerShell, and Ansible reads only UTF-8.'
    : 'This line has zero bytes, as a crash or a broken copy leaves them. Some of the file may be lost.'
  // Without its zeros, only ASCII is the same in UTF-8.
  const rest = text.slice(zero).replaceAll('\0', '')
  const mark = /\ufffd*$/.exec(text.slice(Math.max(0, zero - 2), zero))![0].length
  // The edits only take away, so that no secret among those lines is written into a verdict.
  const edits = source.replace({ start: zero - mark, end: text.length }, /[\0\ufffd]+/g, '')
  const fix = NOT_PLAIN.test(rest) ? undefined : { title: SAVE, edits }
  return new InputError(message, source.span(zero), fix)
}

/** Takes each byte that is not UTF-8 for what Notepad means by it, and makes pasted characters plain while at it. */
export function convertStrayBytes(source: Source, within: Stretch = source.whole): Fix | undefined {
  const edits = source
    .strayBytes(within)
    .map(({ offset, byte }) => source.edit(offset, offset + 1, decodeDocument(Uint8Array.of(byte), 'windows-1252')))
  if (edits.length === 0) return undefined
  const part = source.text.slice(within.start, within.end)
  const shifted = edits.map((edit) => ({ ...edit, offset: edit.offset - within.start }))
  const converted = new Source(source.file, applyEdits(part, shifted))
  const plain = new Map(ANY_PASTED.edits(converted, converted.whole).map(({ offset, insert }) => [offset, insert]))
  return {
    title: 'Convert it from Latin-1 to UTF-8',
    edits: edits.map((edit) => ({ ...edit, insert: plain.get(edit.offset - within.start) ?? edit.insert })),
  }
}

/** @param rule why Ansible refuses it there */
export function explainStrayByte(source: Source, at: number, rule: string): InputError {
  const message = `This line has a byte that is not UTF-8, and ${rule}.`
  return explainZeros(source) ?? new InputError(message, source.span(at, at + 1), convertStrayBytes(source))
}
