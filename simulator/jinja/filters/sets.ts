import { arithmetic } from '../../values/arithmetic'
import { checkHashable, isMapping, isSetLike } from '../../values/compare'
import { contains, distinct, iterate, makeSet } from '../../values/containers'
import { Tuple, type Value } from '../../values/value'
import type { TemplateContext } from '../context'
import { among, SET_OPERATIONS } from '../methods/collections'
import { attempt, takes, type Callable, type Table } from '../signature'
import { attributeGetter, folding } from './support'

/** Ansible works on Python's sets where its input is hashable, which text and generators are, and otherwise on lists. */
const isHashable = (value: Value): boolean =>
  value instanceof Tuple || !(Array.isArray(value) || isMapping(value) || isSetLike(value))

/** Since 2.8 this is Jinja's filter, which ignores case, unless an item cannot be hashed. */
function unique(items: Value[], caseSensitive: Value, attribute: Value, context: TemplateContext): Value[] {
  if (!context.dialect.since(2, 8)) return distinct(items)
  const key = folding(attributeGetter(attribute, context), caseSensitive)
  return attempt(
    () => {
      for (const item of items) checkHashable(key(item))
      return distinct(items, key)
    },
    () => distinct(items),
  )
}

const keep = (a: Value, b: Value, wanted: boolean): Value[] =>
  Array.isArray(b) ? among(iterate(a), b, wanted) : iterate(a).filter((item) => contains(b, item) === wanted)

const ON_LISTS: Readonly<Record<keyof typeof SET_OPERATIONS, (a: Value, b: Value) => Value[]>> = {
  union: (a, b) => iterate(arithmetic('+', a, b)),
  intersection: (a, b) => keep(a, b, true),
  difference: (a, b) => keep(a, b, false),
  symmetric_difference: (a, b) => among(ON_LISTS.union(a, b), keep(a, b, true), false),
}

const operation = (name: keyof typeof SET_OPERATIONS): Callable =>
  takes('b', (a, [b], context) =>
    isHashable(a) && isHashable(b)
      ? makeSet(SET_OPERATIONS[name](makeSet(iterate(a)).items, makeSet(iterate(b)).items))
      : unique(ON_LISTS[name](a, b), context.dialect.since(2, 11), null, context),
  )

export const SET_FILTERS: Table = {
  unique: takes('case_sensitive? attribute?', (value, [caseSensitive = false, attribute = null], context) => {
    const items = unique(iterate(value), caseSensitive, attribute, context)
    return isHashable(value) && !context.dialect.since(2, 11) ? makeSet(items) : items
  }),
  union: operation('union'),
  intersect: operation('intersection'),
  difference: operation('difference'),
  symmetric_difference: operation('symmetric_difference'),
}
