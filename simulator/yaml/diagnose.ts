import { InputError } from '../base/errors'
import type { Source } from './source'

export function explainSyntaxError(source: Source, at: number, reason: string, _padded?: number): InputError {
  return new InputError(`This is not valid YAML: ${reason}.`, source.span(at))
}

export const explainBadKey = (source: Source, at: number): InputError =>
  explainSyntaxError(source, at, 'a mapping or a list cannot be a key')
