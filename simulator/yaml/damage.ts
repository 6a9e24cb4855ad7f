/** What Git, a crash and a slip of the hand do to a file, whatever its format. */
import { InputError } from '../base/errors'
import { explainZeros } from './encoding'
import type { Source } from './source'

/** What is wrong with a refused file as a whole, whichever line its reader stopped at. */
export const explainDamage = (source: Source): InputError | undefined =>
  explainZeros(source) ?? explainMergeMarkers(source)

function explainMergeMarkers(source: Source): InputError | undefined {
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
