import { isDict, PyFloat, pyStr, type Dict, type Value } from '../values'
import { entryOf, layoutOf } from '../yaml'
import type { Span } from '../base/span'
import type { Assignment } from './builder'

/** Where an entry's key is written. `fallback` serves for a mapping that was not loaded from a file. */
export function keySpan(mapping: Value, key: Value, fallback: Span): Span {
  const entry = entryOf(mapping, key)
  return (entry && layoutOf(mapping)?.source.span(entry.start, entry.keyEnd)) ?? fallback
}

/** The variables of a mapping, each with its place. */
export function assignmentsOf(mapping: Dict, fallback: Span): Assignment[] {
  const source = layoutOf(mapping)?.source
  return [...mapping].map(([key, value]) => {
    const entry = entryOf(mapping, key)
    if (!source || !entry) return { name: pyStr(key), value, span: fallback }
    const numeric = value instanceof PyFloat || typeof value === 'number'
    const written = numeric ? source.text.slice(entry.valueStart, entry.end) : undefined
    const typed = numeric && written !== pyStr(value) ? written : undefined
    return { name: pyStr(key), value, span: source.span(entry.start, entry.end), typed }
  })
}

export const startOfFile = (file: string): Span => ({ file, line: 1, column: 1 })

export const isEmptyOrMapping = (value: Value): value is Dict | null => value === null || isDict(value)
