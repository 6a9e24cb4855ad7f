import { AnsibleError } from '../base/errors'
import { checkNesting, concrete, typeError } from './exceptions'
import { isNumeric, magnitude } from './numbers'
import { DictView, PyCollection, PyRange, PySet } from './objects'
import { typeName } from './repr'
import { LaxUndefined, LazyMapping, PyFloat, PyObject, Tuple, Unknown, type Dict, type Value } from './value'

export function truth(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value)
  if (Array.isArray(value)) return value.length > 0
  if (value instanceof Map) return value.size > 0
  if (value instanceof PyFloat) return value.value !== 0
  if (value instanceof PyCollection) return value.items.length > 0
  if (value instanceof LazyMapping) return value.keys().length > 0
  if (value instanceof LaxUndefined) return false
  concrete(value)
  return true
}

/** Whether any item passes. An Unknown is thrown only where no other item settles it. */
export function some<T>(items: Iterable<T>, passes: (item: T) => boolean): boolean {
  let doubt: Unknown | undefined
  for (const item of items) {
    try {
      if (passes(item)) return true
    } catch (error) {
      if (error instanceof Unknown) doubt ??= error
      // After an unknown item, Python may never have come to this one.
      else throw error instanceof AnsibleError ? (doubt ?? error) : error
    }
  }
  if (doubt) throw doubt
  return false
}

export const every = <T>(items: Iterable<T>, passes: (item: T) => boolean): boolean =>
  !some(items, (item) => !passes(item))

/** The key under which the dict holds `key`, since Python takes 1, 1.0 and True, or two like tuples, as one. */
export function storedKey(entries: Dict, key: Value): Value {
  if (typeof key === 'string' || entries.has(key)) return key
  checkHashable(key)
  if (typeof key === 'number' && key !== 0 && key !== 1) return key
  for (const stored of entries.keys()) if (typeof stored !== 'string' && equal(stored, key)) return stored
  return key
}

export function checkHashable(value: Value): void {
  concrete(value)
  if (value instanceof Tuple) value.forEach(checkHashable)
  else if (Array.isArray(value) || isMapping(value) || isSetLike(value))
    throw typeError(`unhashable type: '${typeName(value)}'`)
}

export type Mapping = Dict | LazyMapping

export const isMapping = (value: Value | undefined): value is Mapping =>
  value instanceof Map || value instanceof LazyMapping

export const isSetLike = (value: Value): value is PySet | DictView =>
  value instanceof PySet || (value instanceof DictView && value.typeName !== 'dict_values')

/** A dict as it is, and a lazy mapping with every entry worked out. */
export const toDict = (mapping: Mapping): Dict =>
  mapping instanceof Map ? mapping : new Map(mapping.keys().map((key) => [key, mapping.get(key) ?? null]))

export function includes(items: readonly Value[], wanted: Value): boolean {
  if (typeof wanted === 'string' && items.includes(wanted)) return true
  const candidates = typeof wanted === 'string' ? items.filter((item) => typeof item === 'object') : items
  return some(candidates, (item) => equal(item, wanted))
}

export function equal(a: Value, b: Value, depth = 0): boolean {
  if (typeof a === 'string' && typeof b === 'string') return a === b
  if (a instanceof LaxUndefined || b instanceof LaxUndefined) return typeName(a) === typeName(b)
  concrete(a)
  concrete(b)
  if (isNumeric(a) && isNumeric(b)) return magnitude(a) <= magnitude(b) && magnitude(a) >= magnitude(b)
  if (a === b) return true
  checkNesting(depth)
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length || a instanceof Tuple !== b instanceof Tuple) return false
    return every(a.keys(), (index) => equal(a[index] ?? null, b[index] ?? null, depth + 1))
  }
  if (isMapping(a) && isMapping(b)) {
    const [left, right] = [toDict(a), toDict(b)]
    if (left.size !== right.size) return false
    return every(left, ([key, item]) => {
      const other = right.get(storedKey(right, key))
      return other !== undefined && equal(item, other, depth + 1)
    })
  }
  if (isSetLike(a) && isSetLike(b)) return a.items.length === b.items.length && isSubset(a.items, b.items)
  if (a instanceof PyRange && b instanceof PyRange) return equal(a.items, b.items)
  const keys = sortKeys(a, b)
  return keys !== undefined && equal(...keys)
}

export const isSubset = (part: readonly Value[], whole: readonly Value[]): boolean =>
  every(part, (item) => includes(whole, item))

const sortKeys = (a: Value, b: Value): [Value, Value] | undefined =>
  a instanceof PyObject && b instanceof PyObject && a.typeName === b.typeName && a.sortKey && b.sortKey
    ? [a.sortKey(), b.sortKey()]
    : undefined

const sign = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : a >= b ? 0 : NaN)

/** Python 2 orders unlike types: None, then numbers, then the rest by the type's name. */
const python2Rank = (value: Value): string => (value === null ? '' : isNumeric(value) ? '0' : typeName(value))

/** Negative, zero or positive; NaN where neither comes first. `operator` is for the error's message. */
export function order(a: Value, b: Value, python2 = false, operator = '<'): number {
  if (typeof a === 'string' && typeof b === 'string') return sign(a, b)
  concrete(a)
  concrete(b)
  if (isNumeric(a) && isNumeric(b)) return sign(magnitude(a), magnitude(b))
  if (Array.isArray(a) && Array.isArray(b) && a instanceof Tuple === b instanceof Tuple) {
    for (const [index, item] of a.entries()) {
      const other = b[index]
      if (other !== undefined && !equal(item, other)) return order(item, other, python2, operator)
    }
    return a.length - b.length
  }
  if (isSetLike(a) && isSetLike(b))
    return isSubset(a.items, b.items) || isSubset(b.items, a.items) ? a.items.length - b.items.length : NaN
  const keys = sortKeys(a, b)
  if (keys) return order(...keys)
  if (!python2)
    throw typeError(`'${operator}' not supported between instances of '${typeName(a)}' and '${typeName(b)}'`)
  if (a instanceof Map && b instanceof Map) {
    const entries = (map: Dict): Value[] => sorted([...map], { python2 })
    return a.size - b.size || order(entries(a), entries(b), true)
  }
  return sign(python2Rank(a), python2Rank(b))
}

interface SortOptions<T> {
  readonly key?: (item: T) => Value
  readonly reverse?: boolean
  readonly python2?: boolean
}

export function sorted<T extends Value>(items: readonly T[], { key, reverse, python2 }: SortOptions<T> = {}): T[] {
  return items
    .map((item) => ({ item, key: key ? key(item) : item }))
    .sort((a, b) => (reverse ? -1 : 1) * order(a.key, b.key, python2))
    .map(({ item }) => item)
}
