import { parseEvents, YAMLException, type Event } from 'js-yaml'
import { LimitError } from '../base/errors'
import { asLibyamlSees } from './characters'
import type { Source } from './source'
import { findRefusedTab } from './tabs'

const MAX_DEPTH = 200
const MAX_ENTRIES = 2_000_000
/** In characters, over all the passes that one file takes. */
const MAX_REPARSED = 100_000_000
const INDENTED_START = /^\ufeff?(?:[ \t]*(?:#.*)?\r?\n){0,200} +---[ \t]*\r?\n/

/** Where parsing stopped, which is often some lines after the mistake. */
export class SyntaxFault {
  constructor(
    readonly reason: string,
    readonly at: number,
  ) {}
}

export interface Parsed {
  readonly events: readonly Event[]
  /** What the events' offsets count in. */
  readonly text: string
  /** Turns such an offset into one in the file. */
  original(offset: number): number
}

/** The parser cannot be stopped, so a file's entries are counted first, by their line ends and commas. */
function checkEntries(source: Source): void {
  if (source.text.length <= MAX_ENTRIES) return
  const separators = /[,\n]\s*/g
  for (let count = 0; separators.test(source.text); count++) {
    if (count === MAX_ENTRIES)
      throw new LimitError('This file has more than 2,000,000 lines and items.', source.span(0))
  }
}

/**
 * Parses with js-yaml, which keeps to the YAML standard. PyYAML does not: it lets the later lines of a quoted or
 * bracketed value have any indentation, and a comment touch what comes before it. Such a place gets the spaces that
 * the standard asks for, which change no value, and the text is parsed again.
 */
export function parse(source: Source): Parsed {
  checkEntries(source)
  const seen = asLibyamlSees(source.text)
  if (typeof seen === 'number') throw new SyntaxFault('a control character stands here', seen)
  if (INDENTED_START.test(seen)) throw new SyntaxFault('"---" is indented', seen.search(/^\ufeff? +---/m))
  let text = seen
  const padded: { readonly at: number; readonly count: number }[] = []
  const original = (offset: number): number =>
    padded.reduceRight((at, pad) => (at > pad.at ? Math.max(pad.at, at - pad.count) : at), offset)

  for (let work = 0; ; work += text.length) {
    try {
      const events = parseEvents(text, { maxDepth: MAX_DEPTH })
      const tab = findRefusedTab(text, events)
      if (tab !== undefined) throw new SyntaxFault('a tab stands where only spaces may', original(tab))
      return { events, text, original }
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error
      const at = error.mark?.position ?? 0
      const span = source.span(original(at))
      if (error.reason.includes('maxDepth')) throw new LimitError(`This nests more than ${MAX_DEPTH} deep.`, span)
      if (work > MAX_REPARSED) throw new LimitError('Too many lines are indented less than their key.', span)

      const lineStart = at - (error.mark?.column ?? 0)
      const tab = text.slice(lineStart, at).search(/\t(?<=(?:^|[:,[\]{}"']) *\t)/)
      const deficient = error.reason === 'deficient indentation' || opensBlockBelowKey(text, at)
      if (deficient && tab >= 0) {
        text = `${text.slice(0, lineStart + tab)} ${text.slice(lineStart + tab + 1)}`
      } else if (deficient ? canIndent(text, lineStart, at) : /^["'[\]{},|>+-]#$/.test(text.slice(at - 1, at + 1))) {
        const count = deficient ? widestIndent(source.text) + 1 : 1
        text = text.slice(0, at) + ' '.repeat(count) + text.slice(at)
        padded.push({ at, count })
      } else {
        throw new SyntaxFault(error.reason, original(at))
      }
    }
  }
}

const canIndent = (text: string, lineStart: number, at: number): boolean =>
  at < text.length && /^ *$/.test(text.slice(lineStart, at)) && !/^(---|\.\.\.)\s/.test(text.slice(lineStart, at + 4))

const opensBlockBelowKey = (text: string, at: number): boolean =>
  /^[|>]/.test(text.charAt(at)) && /:[ \t]*\r?\n *$/.test(text.slice(Math.max(0, at - 200), at))

const widestIndent = (text: string): number =>
  (text.match(/^[ -]+/gm) ?? []).reduce((widest, indent) => Math.max(widest, indent.length), 0)
