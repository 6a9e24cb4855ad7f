import type { TextEdit } from '../../base/span'
import { closersFor, type Source } from '../../yaml'
import type { IniLine } from './lines'

export const MAX_WRAPPED_LINES = 200
export const WRAPPED_TITLE = 'Join the lines'
const MAX_OPEN_BRACKETS = 10
const OPENERS: Readonly<Record<string, string>> = { ']': '[', '}': '{', ')': '(' }

export interface Wrapped {
  /** The index of the value's last line. */
  readonly last: number
  /** Join the lines. */
  readonly edits: readonly TextEdit[]
}

/** Where the value that starts on a line is left open there, and a later line closes it. */
export function findWrapped(source: Source, lines: readonly IniLine[], first: number): Wrapped | undefined {
  const { text } = lines[first]!
  if (!/=\s*["'[{(]|\\$/.test(text)) return undefined
  let closers = closersFor(text.slice(text.indexOf('=') + 1))
  const edits: TextEdit[] = []

  for (let index = first; index < first + MAX_WRAPPED_LINES; index++) {
    const [line, next] = [lines[index]!, lines[index + 1]]
    const continued = line.text.endsWith('\\')
    if (closers === '' && !continued) return index > first ? { last: index, edits } : undefined
    if (closers === undefined || closers.length > MAX_OPEN_BRACKETS || !next) return undefined
    if (!continued && standsAlone(next)) return undefined
    const kept = continued ? line.text.slice(0, -1).trimEnd() : line.text
    edits.push(source.edit(line.start + kept.length, next.start, ' '))
    const stillOpen = [...closers].reverse().map((closer) => OPENERS[closer] ?? closer)
    closers = closersFor(stillOpen.join('') + next.text)
  }
  return undefined
}

/** A header, or a variable that closes nothing from the lines before it. */
const standsAlone = (line: IniLine): boolean =>
  line.kind === 'header' ||
  (line.kind === 'variable' && /^\w+$/.test(line.pair.name) && !/^["']/.test(closersFor(line.text) ?? '"'))
