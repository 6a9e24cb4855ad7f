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
  if (isLeftEmpty(lines[first]!, lines[first + 1])) {
    return { last: first + 1, edits: [source.edit(lines[first]!.end, lines[first + 1]!.start, '')] }
  }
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
    edits.push(
      source.edit(
        line.start + kept.length,
        next.start,
        continued || !cutsAWord(source, line, next, closers) ? ' ' : '',
      ),
    )
    const stillOpen = [...closers].reverse().map((closer) => OPENERS[closer] ?? closer)
    closers = closersFor(stillOpen.join('') + next.text)
  }
  return undefined
}

/** A header, or a variable that closes nothing from the lines before it. */
const standsAlone = (line: IniLine): boolean =>
  line.kind === 'header' ||
  (line.kind === 'variable' && /^\w+$/.test(line.pair.name) && !/^["']/.test(closersFor(line.text) ?? '"'))

/** `name=`, with its value on the next line. Ansible takes `['a']` there for a header. */
const isLeftEmpty = (line: IniLine, next: IniLine | undefined): boolean =>
  line.kind === 'variable' &&
  line.pair.literal === '' &&
  next !== undefined &&
  next.start - line.end < 20 &&
  (/^["'{]|^\[[[{"']/.test(next.text)
    ? closersFor(next.text) === ''
    : next.kind === 'refused' && /^[^\s[]+$/.test(next.text))

/** A terminal or a PDF breaks a long line anywhere, and an editor only at a space. */
const cutsAWord = (source: Source, line: IniLine, next: IniLine, closers: string): boolean =>
  /^["']./.test(closers) &&
  !/[ \t]/.test(source.text.slice(line.end, next.start) + line.text.slice(line.text.lastIndexOf(closers[0]!)))
