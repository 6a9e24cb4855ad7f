import type { TextEdit } from '../../base/span'
import { closersFor, type Source } from '../../yaml'
import type { IniLine } from './lines'

const MAX_WRAPPED_LINES = 200
const MAX_WRAPPED_LENGTH = 50_000

export interface Wrapped {
  /** The index of the value's last line. */
  readonly last: number
  /** Join the lines. */
  readonly edits: readonly TextEdit[]
}

/** Where the value that starts on a line is left open there, and a later line closes it. */
export function findWrapped(source: Source, lines: readonly IniLine[], first: number): Wrapped | undefined {
  const opening = lines[first]!
  let text = opening.text.slice(opening.text.indexOf('=') + 1)
  const isOpen = (): boolean => text.endsWith('\\') || !!closersFor(text)
  if (!opening.text.includes('=') && !text.endsWith('\\')) return undefined
  if (!text.endsWith('\\') && !(/(^\s*|=)["'[{(]/.test(text) && isOpen())) return undefined

  const edits: TextEdit[] = []
  for (let last = first + 1; last < Math.min(lines.length, first + MAX_WRAPPED_LINES); last++) {
    const [before, line] = [lines[last - 1]!, lines[last]!]
    const continued = text.endsWith('\\')
    const standsAlone =
      line.kind === 'header' || (line.kind === 'variable' && /^\w+$/.test(line.pair.name) && !closesMore(line.text))
    if ((standsAlone && !continued) || text.length > MAX_WRAPPED_LENGTH) return undefined
    const kept = continued ? before.text.slice(0, -1).trimEnd() : before.text
    edits.push(source.edit(before.start + kept.length, line.start, ' '))
    text = `${continued ? text.slice(0, -1) : text} ${line.text}`
    if (!isOpen()) return closersFor(text) === '' ? { last, edits } : undefined
  }
  return undefined
}

const closesMore = (text: string): boolean => closersFor(text) !== ''

export const WRAPPED_TITLE = 'Join the lines'
