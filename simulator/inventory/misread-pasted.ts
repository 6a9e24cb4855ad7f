/** Pasted characters in a name or a value. Within a sentence, quotes and dashes are meant as they are. */
import {
  ANY_PASTED,
  convertStrayBytes,
  CURLY_QUOTE,
  CURLY_QUOTES,
  INVISIBLE,
  LOOK_ALIKES,
  NOT_PLAIN,
  withPlainCharacters,
  type Pasted,
  type Source,
  type Stretch,
} from '../yaml'
import type { Slip } from './misread-text'

const CURLY = `(?:${CURLY_QUOTE.source})`
const MEANT_AS_QUOTE = new RegExp(String.raw`(?:^|=)${CURLY}|^["'].*${CURLY}$`, 'i')
const STRAIGHTLY_QUOTED = /"[^"]*"|'[^']*'/g

function hasCurlyQuotes(text: string): boolean {
  const inner = /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text
  const code = /^[[{]/.test(inner) ? [inner] : (inner.match(/\{\{[^{}]*\}\}/g) ?? [])
  return MEANT_AS_QUOTE.test(text) || code.some((part) => part.replace(STRAIGHTLY_QUOTED, '').search(CURLY_QUOTE) >= 0)
}

/** In an option, a name, a path or the like, or in a word that is all of its text. */
const hasLookAlike = (text: string): boolean =>
  [...text.matchAll(/[^\s"'\u2018-\u201f]+/g)].some(({ 0: word, index }) => {
    const plain = withPlainCharacters(word)
    if (plain === word || NOT_PLAIN.test(plain) || !/\w/.test(plain)) return false
    const isAlone = !/\s/.test(text.charAt(index - 1) + text.charAt(index + word.length))
    return isAlone || /^-|\w[./=_]\w|-.*-/.test(plain)
  })

const SLIPS: readonly { kind: Pasted; isMeant(text: string): boolean; id: string; message: string }[] = [
  {
    kind: INVISIBLE,
    isMeant: () => false,
    id: 'invisible-character',
    message: `This has ${INVISIBLE.what}. Ansible takes it for part of the name or value.`,
  },
  {
    kind: CURLY_QUOTES,
    isMeant: (text) => !hasCurlyQuotes(text),
    id: 'curly-quotes',
    message: 'Ansible does not take curly quotes for quotes: they become part of the value.',
  },
  {
    kind: LOOK_ALIKES,
    isMeant: (text) => !hasLookAlike(text),
    id: 'look-alike-character',
    message: `This has ${LOOK_ALIKES.what}. Ansible keeps it as it is.`,
  },
]

/** The first kind that is there, with one repair for all that are. */
export function pastedCharacters(source: Source, at: Stretch): Slip | undefined {
  const text = source.text.slice(at.start, at.end)
  if (!NOT_PLAIN.test(text)) return undefined
  if (text.includes('\ufffd')) {
    return { id: 'not-utf-8', message: 'This has a byte that is not UTF-8.', ...convertStrayBytes(source, at) }
  }
  const found = SLIPS.map((slip) => ({ ...slip, edits: slip.kind.edits(source, at) })).filter(
    ({ edits, isMeant }) => edits.length > 0 && !isMeant(text),
  )
  if (!found[0]) return undefined
  const { id, message, kind } = found[0]
  return { id, message, title: (found[1] ? ANY_PASTED : kind).title, edits: found.flatMap(({ edits }) => edits) }
}
