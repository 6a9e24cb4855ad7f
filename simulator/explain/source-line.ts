import { isSecretName, MASK, type Masker } from '../base/secrets'
import { shorten } from '../base/text'
import { InputError } from '../base/errors'
import type { Loader } from '../yaml'
import type { Cause } from './verdict'

const WIDTH = 110

function lineOf(loader: Loader, file: string, line: number): string | undefined {
  try {
    return loader.source(file).line(line).text
  } catch (error) {
    // Extra variables on the command line have a place and no file.
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** A mistyped secret need not be all of its value, and a comment beside one may hold the one before it. */
function withoutSecrets(line: string, name: string, masker: Masker): string {
  const masked = masker.text(line)
  const start = isSecretName(name) ? masked.indexOf(name) : -1
  const value = start < 0 ? -1 : masked.slice(start).search(/\S(?<=[=:]\s*\S)/)
  if (value >= 0) return masked.slice(0, start + value) + MASK
  const comment = masked.includes(MASK) ? masked.indexOf('#', masked.indexOf(MASK)) : -1
  return comment < 0 ? masked : masked.slice(0, comment).trimEnd()
}

/** The cause with its line, masked and cut to fit, and the part of that line to mark. */
export function withSourceLine(cause: Cause, loader: Loader, masker: Masker): Cause {
  const written = cause.file?.includes('/') && cause.line ? lineOf(loader, cause.file, cause.line) : undefined
  if (written === undefined) return cause
  const whole = withoutSecrets(written.trimEnd(), cause.name, masker).replaceAll('\t', ' ')
  const at = Math.max(whole.indexOf(cause.name), 0)
  const from = at + cause.name.length > WIDTH ? at - 10 : 0
  const text = shorten(from > 0 ? `…${whole.slice(from + 1)}` : whole, WIDTH)
  const start = at - from
  const marked = at > 0 || !whole.includes(cause.name) ? /^\S+(?:(?<=:) +\S.*)?/.exec(text.slice(start))?.[0] : text
  return { ...cause, source: { text, start, length: marked?.length ?? 1 } }
}
