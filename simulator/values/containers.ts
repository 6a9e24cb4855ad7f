import { checkHashable, equal, includes, storedKey, type Mapping } from './compare'
import { checkNesting, concrete, typeError, valueError } from './exceptions'
import { isInteger } from './numbers'
import { PyCollection, PyRange, PySet, tuple } from './objects'
import { typeName } from './repr'
import { LaxUndefined, LazyMapping, PyObject, Tuple, Undefined, Unknown, type Dict, type Value } from './value'

/** Python counts code points, where JavaScript counts halves of them. */
export const characters = (text: string): string | string[] => (/[\ud800-\udbff]/.test(text) ? [...text] : text)

export const isIterable = (value: Value): boolean =>
  typeof value === 'string' ||
  Array.isArray(value) ||
  value instanceof Map ||
  value instanceof LazyMapping ||
  (value instanceof PyObject && value.iterate !== undefined)

/** The items that a `for` would give. A list is given as it is, so copy before changing. */
export function iterate(value: Value): Value[] {
  if (Array.isArray(value)) return value
  if (typeof value === 'string') return [...value]
  if (value instanceof Map || value instanceof LazyMapping) return [...value.keys()]
  if (value instanceof PyObject && value.iterate) return [...value.iterate()]
  if (value instanceof LaxUndefined) return []
  throw typeError(`'${typeName(concrete(value))}' object is not iterable`)
}

export function length(value: Value): number {
  if (Array.isArray(value)) return value.length
  if (typeof value === 'string') return characters(value).length
  if (value instanceof Map) return value.size
  if (value instanceof LazyMapping) return value.keys().length
  if (value instanceof PyCollection) return value.items.length
  if (value instanceof LaxUndefined) return 0
  throw typeError(`object of type '${typeName(concrete(value))}' has no len()`)
}

export function entry(mapping: Mapping, key: Value): Value | undefined {
  if (mapping instanceof Map) return mapping.get(storedKey(mapping, key))
  checkHashable(key)
  return typeof key === 'string' ? mapping.get(key) : undefined
}

export function contains(container: Value, item: Value): boolean {
  if (typeof container === 'string') {
    if (typeof item === 'string') return container.includes(item)
    if (item instanceof Unknown) throw item
    throw typeError(`'in <string>' requires string as left operand, not ${typeName(item)}`)
  }
  if (container instanceof Map) return container.has(storedKey(container, item))
  if (container instanceof LazyMapping) return typeof concrete(item) === 'string' && container.has(item as string)
  if (container instanceof PySet) checkHashable(item)
  if (!isIterable(concrete(container))) throw typeError(`argument of type '${typeName(container)}' is not iterable`)
  return includes(iterate(container), item)
}

/** The first item of each key, in order. */
export function distinct(items: readonly Value[], keyOf = (item: Value): Value => item): Value[] {
  const plain = new Set<Value>()
  const others: Value[] = []
  return items.filter((item) => {
    const key = concrete(keyOf(item))
    if (typeof key === 'string' || (typeof key === 'number' && key > 1)) return plain.size < plain.add(key).size
    return !others.some((other) => equal(other, key)) && others.push(key) > 0
  })
}

/** Python's order rests on hashes: ascending for small ints, and for text different in each process. */
export function makeSet(items: readonly Value[]): PySet {
  items.forEach(checkHashable)
  const members = distinct(items)
  if (members.every((item) => typeof item === 'number')) members.sort((a, b) => a - b)
  return new PySet(members)
}

/** Python's `dict(pairs)`. */
export function makeDict(pairs: Iterable<Value>): Dict {
  const made: Dict = new Map()
  let index = 0
  for (const pair of pairs) {
    if (!isIterable(concrete(pair)))
      throw typeError(`cannot convert dictionary update sequence element #${index} to a sequence`)
    const parts = iterate(pair)
    if (parts.length !== 2)
      throw valueError(`dictionary update sequence element #${index} has length ${parts.length}; 2 is required`)
    const [key = null, item = null] = parts
    made.set(storedKey(made, key), item)
    index++
  }
  return made
}

function sliceBound(bound: Value): number | undefined {
  if (bound instanceof Unknown) throw bound
  if (bound === null) return undefined
  if (isInteger(bound)) return Number(bound)
  throw typeError('slice indices must be integers or None or have an __index__ method')
}

export function slice(value: Value, start: Value, stop: Value, step: Value): Value {
  if (typeof value !== 'string' && !Array.isArray(value) && !(value instanceof PyRange)) {
    const type = typeName(concrete(value))
    throw typeError(value instanceof Map ? "unhashable type: 'slice'" : `'${type}' object is not subscriptable`)
  }
  const items = iterate(value)
  const stride = sliceBound(step) ?? 1
  if (stride === 0) throw valueError('slice step cannot be zero')
  const [lowest, highest] = stride > 0 ? [0, items.length] : [-1, items.length - 1]
  const clamp = (bound: number | undefined, otherwise: number): number =>
    bound === undefined ? otherwise : Math.max(lowest, Math.min(highest, bound < 0 ? bound + items.length : bound))
  const end = clamp(sliceBound(stop), stride > 0 ? highest : lowest)
  const picked: Value[] = []
  for (let at = clamp(sliceBound(start), stride > 0 ? lowest : highest); (end - at) * stride > 0; at += stride)
    picked.push(items[at] ?? null)
  return typeof value === 'string' ? picked.join('') : value instanceof Tuple ? tuple(picked) : picked
}

/** The first value at any depth that passes. Lazy mappings are not entered, since that would read them whole. */
function findDeep<T extends Value>(
  value: Value,
  passes: (value: Value) => value is T,
  depth = 0,
  seen = new Set<Value>(),
): T | undefined {
  if (typeof value !== 'object' || value === null || seen.has(value)) return undefined
  if (passes(value)) return value
  const items: Iterable<Value> | undefined =
    Array.isArray(value) || value instanceof Map
      ? value.values()
      : value instanceof PyCollection
        ? value.items
        : undefined
  checkNesting(depth)
  seen.add(value)
  for (const item of items ?? []) {
    const found = findDeep(item, passes, depth + 1, seen)
    if (found) return found
  }
  return undefined
}

export const findUnknown = (value: Value): Unknown | undefined =>
  typeof value === 'object' ? findDeep(value, (item) => item instanceof Unknown) : undefined

export const findUndefined = (value: Value): Undefined | undefined =>
  findDeep(value, (item) => item instanceof Undefined)

const sizes = new WeakMap<object, number>()

/** How many items the value would have written out, which lists that hold one list twice can double at each step. */
export function expandedSize(value: Value): number {
  if (!Array.isArray(value) && !(value instanceof Map)) return 1
  let size = sizes.get(value)
  if (size === undefined) {
    sizes.set(value, (size = 1))
    for (const item of value.values()) size += expandedSize(item)
    sizes.set(value, size)
  }
  return size
}

export function deepCopy(value: Value, depth = 0): Value {
  checkNesting(depth)
  const copy = (item: Value): Value => deepCopy(item, depth + 1)
  if (Array.isArray(value)) return value instanceof Tuple ? tuple(value.map(copy)) : value.map(copy)
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, copy(item)]))
  return value instanceof PySet ? new PySet([...value.items]) : value
}
