import type { Dialect } from '../../base/dialect'
import { isDict, literalEval, PySet, type Value } from '../../values'

/** A value is a Python literal where it can be read as one, and otherwise the text itself. */
export function readValue(text: string, dialect: Dialect): Value {
  // Ansible 2.3 and earlier left any text with a "#" alone.
  if (!dialect.since(2, 4) && text.includes('#')) return text
  // Before Python 3.10, a leading space is an error of indentation.
  if (!dialect.since(2, 12) && /^[ \t]/.test(text)) return text
  // Python compiles no source with a zero byte.
  if (text.includes('\0')) return text
  const value = literalEval(text, { python2: dialect.python2 })
  return value === undefined ? text : value
}

/** `{{'a': 1}}` is a set that holds a dict. Python raises TypeError for it, which Ansible does not catch. */
export function isUnhashable(text: string): boolean {
  const items = /^\{\s*[[{].*\}$/.test(text) ? literalEval(`[${text.slice(1, -1)}]`) : undefined
  return Array.isArray(items) && items.some((item) => Array.isArray(item) || isDict(item) || item instanceof PySet)
}
