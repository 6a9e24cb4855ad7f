/** How Ansible turns an expression's value into text, and text back into a value. */
import { toDict } from '../values/compare'
import { findUndefined, iterate } from '../values/containers'
import { checkNesting, concrete, orUnknown } from '../values/exceptions'
import { literalEval } from '../values/literal'
import { DictView, PyIterator, PyRange, tuple } from '../values/objects'
import { LaxUndefined, LazyMapping, PyFloat, Tuple, Unknown, type Value } from '../values/value'
import type { TemplateContext } from './context'
import { toText } from './signature'

/** Since Ansible 2.10, an iterator that a filter gives or a template prints becomes a list. */
export const unroll = (value: Value, { dialect }: TemplateContext): Value =>
  dialect.since(2, 10) && (value instanceof PyIterator || value instanceof DictView || value instanceof PyRange)
    ? iterate(value)
    : value

export function printed(value: Value, context: TemplateContext): string | Unknown {
  if (typeof value === 'string' || value instanceof Unknown) return value
  if (value === null) return ''
  const shown = unroll(value, context)
  // Earlier versions print one inside a list or a dict as the word AnsibleUndefined.
  const missing = context.dialect.since(2, 12) && findUndefined(shown)
  if (missing && !(missing instanceof LaxUndefined)) concrete(missing)
  return orUnknown(() => toText(shown, context))
}

const unchanged = new WeakSet<object>()

/**
 * What printing a list or a dict and reading the text back would give, without doing either: the very same object
 * wherever nothing would change. JavaScript's undefined where it holds something that only the long way can settle.
 */
export function readBack(value: Value, depth = 0): Value | undefined {
  if (typeof value !== 'object' || value === null || value instanceof Unknown || unchanged.has(value)) return value
  if (value instanceof PyFloat) return Number.isFinite(value.value) ? value : undefined
  if (value instanceof LazyMapping) return readBack(toDict(value), depth + 1)
  if (!Array.isArray(value) && !(value instanceof Map)) return undefined
  checkNesting(depth)
  const items: Value[] = []
  let same = true
  for (const item of value.values()) {
    const settled = readBack(item, depth + 1)
    if (settled === undefined) return undefined
    same &&= settled === item
    items.push(settled)
  }
  if (same) unchanged.add(value)
  if (same) return value
  if (value instanceof Map) return new Map([...value.keys()].map((key, index) => [key, items[index] ?? null]))
  return value instanceof Tuple ? tuple(items) : items
}

/** Text that looks like a list, a dict or a boolean becomes one, if Python can read it. */
export function convertText(text: string, { dialect }: Pick<TemplateContext, 'dialect'>): Value {
  if (text === 'True' || text === 'False') return text === 'True'
  if (!text.startsWith('[') && (!text.startsWith('{') || text.startsWith('{{'))) return text
  // Ansible 2.13 replaced safe_eval with literal_eval, which does no arithmetic.
  return literalEval(text, { python2: dialect.python2, jsonNames: true, safeEval: !dialect.since(2, 13) }) ?? text
}
