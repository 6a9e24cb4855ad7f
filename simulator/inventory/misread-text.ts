/** Misreadings that INI and YAML share. No message quotes a value, since it may be a secret. */
import type { TextEdit } from '../base/span'
import { PyFloat, pyStr, type Value } from '../values'
import { CURLY_QUOTES, INVISIBLE, straighten, visible, type Source, type Stretch } from '../yaml'
import type { Misreading } from './model'

/** A misreading, before it has a place. */
export interface Slip {
  readonly id: string
  readonly message: string
  readonly title?: string
  readonly edits?: readonly TextEdit[]
  readonly severity?: Misreading['severity']
}

export function place(slip: Slip, source: Source, at: Stretch, name?: string): Misreading {
  const { id, message, title, edits, severity = 'warning' } = slip
  const fix = title && edits?.length ? { title, edits } : undefined
  return { id, severity, message, span: source.span(at.start, at.end), name, fix }
}

const textAt = (source: Source, { start, end }: Stretch): string => source.text.slice(start, end)

export function invisibleCharacter(source: Source, at: Stretch): Slip | undefined {
  if (textAt(source, at).search(INVISIBLE) < 0) return undefined
  const message =
    'This has a no-break space or an invisible mark, as text pasted from a document does. Ansible takes it for part of the name or value.'
  return {
    id: 'invisible-character',
    message,
    title: 'Use plain spaces',
    edits: source.replace(at, INVISIBLE, visible),
  }
}

export function strayByte(source: Source, at: Stretch): Slip | undefined {
  if (!textAt(source, at).includes('\ufffd')) return undefined
  return {
    id: 'not-utf-8',
    message: 'This has a byte that is not UTF-8. Type the letter again, and save the file as UTF-8.',
  }
}

/** An apostrophe or a quotation within a sentence is left alone. */
export function curlyQuotes(source: Source, value: Stretch): Slip | undefined {
  const text = textAt(source, value)
  const first = text.search(CURLY_QUOTES)
  if (first < 0 || (first > 0 && !/^["']?[[{]|^["'].*[\u2018-\u201f]$/.test(text))) return undefined
  const message = 'Ansible does not take curly quotes for quotes: they become part of the value.'
  return {
    id: 'curly-quotes',
    message,
    title: 'Use straight quotes',
    edits: source.replace(value, CURLY_QUOTES, straighten),
  }
}

/** `3.10` is the number 3.1. `quoted` gives the text as it must be written there to stay text. */
export function lostDigits(
  source: Source,
  at: Stretch,
  value: Value,
  quoted: (digits: string) => string,
): Slip | undefined {
  const digits = value instanceof PyFloat ? /^["']?(\d+\.\d+0)["']?$/.exec(textAt(source, at))?.[1] : undefined
  if (!digits) return undefined
  const message = `Ansible reads ${digits} as the number ${pyStr(value)}.`
  return {
    id: 'number-loses-digits',
    message,
    title: 'Keep it as text',
    edits: [source.edit(at.start, at.end, quoted(digits))],
  }
}

export function setAgain(name: string, laterLine: number, edits: readonly TextEdit[]): Slip {
  const message = `${name} is set again on line ${laterLine}, and Ansible keeps only that value.`
  return { id: 'set-twice', message, title: 'Remove the earlier one', edits }
}
