/** Misreadings that INI and YAML share. No message quotes a value, since it may be a secret. */
import type { TextEdit } from '../base/span'
import { PyFloat, pyStr, type Value } from '../values'
import type { Source, Stretch } from '../yaml'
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

/** `3.10` is the number 3.1. `quoted` gives the text as it must be written there to stay text. */
export function lostDigits(
  source: Source,
  at: Stretch,
  value: Value,
  quoted: (digits: string) => string,
): Slip | undefined {
  const digits =
    value instanceof PyFloat ? /^["']?(\d+\.\d+0)["']?$/.exec(source.text.slice(at.start, at.end))?.[1] : undefined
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
