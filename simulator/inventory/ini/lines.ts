import { LimitError } from '../../base/errors'
import { maskMisplaced } from '../../base/secrets'
import type { TextEdit } from '../../base/span'
import { shellSplit } from '../../values'
import type { Source } from '../../yaml'

const MAX_LINE_LENGTH = 1_000_000

/** Python's white space, which unlike JavaScript's leaves out the byte-order mark. */
const SPACE = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000'
const IS_SPACE = new RegExp(`[${SPACE}]`)
const NAME = `([^:\\]${SPACE}]+)`
const HEADER = new RegExp(`^\\[${NAME}(?::(\\w+))?\\][${SPACE}]*(?:#.*)?$`)
const CHILD = new RegExp(`^${NAME}[${SPACE}]*(?:#.*)?$`)
const SHELL_WORD = /[ \t]*((?:[^ \t'"\\#]+|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"|\\.)+)/y
// Python's splitlines() also ends a line at a form feed and the like.
// eslint-disable-next-line no-control-regex
const LINE = /[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+/g

export type SectionKind = 'hosts' | 'vars' | 'children'

/** A stretch of the file, with its offsets. */
export interface Piece {
  readonly text: string
  readonly start: number
  readonly end: number
}

export interface Pair extends Piece {
  readonly name: string
  /** The value as written. */
  readonly written: Piece
  /** What Python's literal rules are tried on: on a host line, the shell's quoting is already gone from it. */
  readonly literal: string
}

export type Statement =
  | { readonly kind: 'header'; readonly name: string; readonly opens: SectionKind }
  | { readonly kind: 'host'; readonly host: Piece; readonly pattern: string; readonly pairs: readonly Pair[] }
  | { readonly kind: 'variable'; readonly pair: Pair }
  | { readonly kind: 'child'; readonly name: string }
  | { readonly kind: 'refused'; readonly reason: string }

/** A line that is neither blank nor a comment, trimmed. A header belongs to the section that it opens. */
export type IniLine = Piece & Statement & { readonly group: string; readonly section: SectionKind }

export type HostLine = Extract<IniLine, { kind: 'host' }>

export const pairsOf = (line: IniLine): readonly Pair[] =>
  line.kind === 'host' ? line.pairs : line.kind === 'variable' ? [line.pair] : []

/** Takes out the whole line under `:vars`, and the word with the space before it on a host line. */
export function removePair(source: Source, line: IniLine, pair: Pair): TextEdit {
  if (line.kind !== 'host') return source.removeLines(line)
  return source.edit(line.start + line.text.slice(0, pair.start - line.start).trimEnd().length, pair.end, '')
}

/** Reads each line as Ansible's INI plugin would, and goes on past those that it would refuse. */
export function readLines(source: Source): IniLine[] {
  const lines: IniLine[] = []
  let group = 'ungrouped'
  let section: SectionKind = 'hosts'
  for (const match of source.text.matchAll(LINE)) {
    const line = trimmed(match[0], match.index)
    if (line.text === '' || '#;'.includes(line.text[0]!)) continue
    if (line.text.length > MAX_LINE_LENGTH) {
      throw new LimitError('This line is longer than 1,000,000 characters.', source.span(line.start))
    }
    const statement = readStatement(line, section)
    if (statement.kind === 'header') [group, section] = [statement.name, statement.opens]
    lines.push(Object.assign(statement, line, { group, section }))
  }
  return lines
}

export function readStatement(line: Piece, section: SectionKind): Statement {
  const { text } = line
  const [, name, opens = 'hosts'] = HEADER.exec(text) ?? []
  if (name !== undefined) {
    if (opens === 'hosts' || opens === 'vars' || opens === 'children') return { kind: 'header', name, opens }
    return refused(`":${opens}" is no kind of section. Ansible knows ":vars" and ":children".`)
  }
  if (text.startsWith('[') && text.endsWith(']')) return refused('This is not a section header that Ansible can read.')
  if (section === 'hosts') return readHost(line)
  if (section === 'vars') return readVariable(line)
  const child = CHILD.exec(text)?.[1]
  return child
    ? { kind: 'child', name: maskMisplaced(child) }
    : refused('A ":children" section takes one group name a line.')
}

function readVariable(line: Piece): Statement {
  const equals = line.text.indexOf('=')
  if (equals < 0) return refused('A ":vars" section takes one name=value a line, and this line has no "=".')
  const written = trimmed(line.text.slice(equals + 1), line.start + equals + 1)
  const name = trimmed(line.text.slice(0, equals), line.start).text
  return { kind: 'variable', pair: { ...line, name, written, literal: written.text } }
}

function readHost(line: Piece): Statement {
  const words: Piece[] = []
  let end = (SHELL_WORD.lastIndex = 0)
  for (let match; (match = SHELL_WORD.exec(line.text));) {
    end = SHELL_WORD.lastIndex
    words.push({ text: match[1]!, start: line.start + end - match[1]!.length, end: line.start + end })
  }
  const [host, ...rest] = words
  if (!host || !/^[ \t]*(#|$)/.test(line.text.slice(end))) {
    return refused(
      line.text.endsWith('\\') ? 'This line ends in a backslash.' : 'A quote on this line is never closed.',
    )
  }

  const pairs: Pair[] = []
  for (const word of rest) {
    const text = unquoted(word)
    const equals = text.indexOf('=')
    if (equals < 0) return refused('After the host, each word must be name=value. A value with spaces needs quotes.')
    const offset = word.text.indexOf('=') + 1
    const written = { text: word.text.slice(offset), start: word.start + offset, end: word.end }
    pairs.push(Object.assign(word, { name: text.slice(0, equals), written, literal: text.slice(equals + 1) }))
  }
  const pattern = maskMisplaced(unquoted(host))
  if (pattern === '---' || pattern.endsWith(':')) return refused('This looks like YAML, in a file that is read as INI.')
  return { kind: 'host', host, pattern, pairs }
}

const refused = (reason: string): Statement => ({ kind: 'refused', reason })

const unquoted = ({ text }: Piece): string => (/['"\\]/.test(text) ? shellSplit(text)[0]! : text)

/** Python's `strip()`. */
export function trimmed(text: string, offset = 0): Piece {
  let [start, end] = [0, text.length]
  while (start < end && IS_SPACE.test(text[start]!)) start++
  while (start < end && IS_SPACE.test(text[end - 1]!)) end--
  return { text: text.slice(start, end), start: offset + start, end: offset + end }
}
