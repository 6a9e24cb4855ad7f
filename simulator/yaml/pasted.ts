/** The characters that a word processor, a wiki or a PDF puts in the place of plain ones. */
import type { TextEdit } from '../base/span'
import { applyEdits, Source, type Stretch } from './source'

export interface Pasted {
  /** As in "This line has …". */
  readonly what: string
  readonly title: string
  /** None where the stretch has no such character. */
  edits(source: Source, within: Stretch): TextEdit[]
}

/** Text without one of these has nothing pasted in it. */
export const NOT_PLAIN = /[^\t-\r -~]/

const SPACES = /[\xa0\u2000-\u200a\u202f\u205f\u3000]/g
// The two joiners are left out, since Persian and emoji need them. "ï»¿" is a byte-order mark that was read as Latin-1.
// eslint-disable-next-line no-control-regex
const MARKS = /[\0-\x08\x0e-\x1a\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|ï»¿/g

export const INVISIBLE: Pasted = {
  what: 'a no-break space or an invisible mark, as text pasted from a document does',
  title: 'Use plain spaces',
  edits: (source, within) => [...source.replace(within, SPACES, ' '), ...source.replace(within, MARKS, '')],
}

/** An apostrophe within a word is none. */
export const CURLY_QUOTE = /[\u2018\u201a-\u201f\u2032\u2033«´\uff02\uff07]|»(?!¿)|(?<![a-z])\u2019|\u2019(?![a-z])/gi
const straighten = (quote: string): string => (/[\u2018-\u201b\u2032´\uff07]/.test(quote) ? "'" : '"')

export const CURLY_QUOTES: Pasted = {
  what: 'curly quotes, which Ansible does not take for quotes',
  title: 'Use straight quotes',
  edits(source, within) {
    // Between straight quotes, another of the same kind would end the text.
    const outer = /^(["'])(?:(?!\1).)*\1$/s.exec(source.text.slice(within.start, within.end))?.[1]
    return source.replace(within, CURLY_QUOTE, (quote) => (outer ? (outer === '"' ? "'" : '"') : straighten(quote)))
  },
}

/** A word processor makes one dash of the two before a long option, and of the three that begin YAML. */
const LONG_OPTION = /(?<![^\s"'=])[\u2013\u2014](?=[a-z]{2})|^\u2014(?=-?\s*$)/gm
const LOOK_ALIKE = /[\u2010-\u2015\u2212\ufb00-\ufb04\uff01\uff03-\uff06\uff08-\uff5e]/g

export const LOOK_ALIKES: Pasted = {
  what: 'a dash or another sign that only looks like the plain one, as text pasted from a document does',
  title: 'Use plain dashes and signs',
  edits(source, within) {
    const doubled = new Set(source.replace(within, LONG_OPTION, '').map(({ offset }) => offset))
    return source
      .replace(within, LOOK_ALIKE, (sign) => (sign < '\ufb00' ? '-' : sign.normalize('NFKC')))
      .map((edit) => (doubled.has(edit.offset) ? { ...edit, insert: '--' } : edit))
  },
}

const KINDS = [INVISIBLE, CURLY_QUOTES, LOOK_ALIKES]

export const ANY_PASTED: Pasted = {
  what: 'curly quotes, no-break spaces or dashes in the place of plain ones, as text pasted from a document does',
  title: 'Use plain characters',
  edits: (source, within) => KINDS.flatMap((kind) => kind.edits(source, within)),
}

/** Each kind, and then all at once. */
export const PASTED: readonly Pasted[] = [...KINDS, ANY_PASTED]

export function withPlainCharacters(text: string): string {
  const source = new Source('', text)
  return NOT_PLAIN.test(text) ? applyEdits(text, ANY_PASTED.edits(source, source.whole)) : text
}

/** Lines that come along with text from a page or a terminal: a Markdown fence, or a shell's prompt. */
export const PASTED_LINE = /^(?:```\w*[ \t]*|\[?[\w.-]+@[\w.-]+[ :][^\s\]]*\]?[#$](?: .*)?)(?:\r?\n|$)/gm
