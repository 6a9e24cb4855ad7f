import type { Dialect } from '../../base/dialect'
import { literalEval, type Value } from '../../values'

/** A value is a Python literal where it can be read as one, and otherwise the text itself. */
export function readValue(text: string, dialect: Dialect): Value {
  // Ansible 2.3 and earlier left any text with a "#" alone.
  if (!dialect.since(2, 4) && text.includes('#')) return text
  const value = literalEval(text, { python2: dialect.python2 })
  return value === undefined ? text : value
}
