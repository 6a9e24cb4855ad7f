/** What editors, documents and Git do to a file, whatever its format. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { InputError } from '../base/errors'
import type { Source } from './source'

export const CURLY_QUOTES = /[\u2018-\u201f]/g
export const straighten = (quote: string): string => (quote < '\u201c' ? "'" : '"')

/** Spaces that are not the ASCII one, and marks with no width. */
export const INVISIBLE = /[\xa0\u2000-\u200b\u202f\u2060\u3000\ufeff]/g
export const visible = (character: string): string => (/[\u200b\u2060\ufeff]/.test(character) ? '' : ' ')

export const isUtf16 = (bytes: Uint8Array): boolean => getBOMEncoding(bytes)?.startsWith('utf-16') ?? false

/** For a file that is not UTF-8. */
export function explainEncoding(source: Source, bytes: Uint8Array): InputError {
  if (isUtf16(bytes)) {
    const text = legacyHookDecode(bytes)
    const message = 'This file is saved as UTF-16, as PowerShell does, and Ansible reads only UTF-8.'
    return new InputError(message, source.span(0), source.fix('Save the file as UTF-8', 0, source.text.length, text))
  }
  const at = source.text.indexOf('\ufffd')
  const edits = source.replace(source.whole, /\ufffd/g, '?')
  // In a value, only the user knows which letter was meant.
  const inComments = source.lines().every(({ text }) => !text.replace(/(^|\s)#.*/, '').includes('\ufffd'))
  const message = 'This line has a byte that is not UTF-8, and Ansible refuses a YAML file with one, even in a comment.'
  return new InputError(
    message,
    source.span(at, at + 1),
    inComments ? { title: 'Replace it with "?"', edits } : undefined,
  )
}

export function explainMergeMarkers(source: Source): InputError | undefined {
  const markers = source.lines().filter(({ text }) => /^(<{7}|\|{7}|={7}|>{7})( |$)/.test(text))
  const first = markers.find(({ text }) => /^[<>]/.test(text))
  if (!first) return undefined
  const span = source.span(first.start, first.end)
  const [open, split, close] = markers.filter(({ start, text }) => start >= first.start && !text.startsWith('|'))
  if (!split?.text.startsWith('=') || !close?.text.startsWith('>') || !open?.text.startsWith('<')) {
    const fix = source.fix('Remove the marker', first.start, first.next, '')
    return new InputError('A marker from a Git merge is still in this file.', span, fix)
  }
  const firstSideEnd = markers[markers.indexOf(open) + 1]!
  const edits = [source.edit(open.start, open.next, ''), source.edit(firstSideEnd.start, close.next, '')]
  const sides = `one side starts at line ${open.number + 1} and the other at line ${split.number + 1}`
  return new InputError(`A Git merge conflict is still in this file: ${sides}.`, span, {
    title: 'Keep the first side',
    edits,
  })
}

/** The quote and brackets that the text leaves open, as they would be closed. Undefined where they are crossed. */
export function closersFor(text: string): string | undefined {
  const open: string[] = []
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|["'#[\]{}()]/g)) {
    if (token === '#') break
    if (token === '"' || token === "'") return token + open.reverse().join('')
    if ('[{('.includes(token)) open.push(']})'['[{('.indexOf(token)]!)
    else if (token.length === 1 && open.pop() !== token) return undefined
  }
  return open.reverse().join('')
}
