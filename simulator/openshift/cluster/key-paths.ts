import { equals, isDict, pyStr, truthy, Unknown, type Value } from '../../values'
import { known, ModuleFailure } from '../../world'

/** The keys of openshift-ansible's YAML editor, such as `a.b[0].c`. Each edit gives a new document. */

export type KeyPath = readonly (string | number)[]

const SEPARATORS = '.#|:'

/** Any character that cannot be part of a key ends one. The separators not chosen can. */
export function parseKey(key: string, separator = '.'): KeyPath {
  const others = SEPARATORS.replace(separator, '')
  const parts = key.matchAll(new RegExp(`\\[(-?\\d+)\\]|[\\w${others}/-]+`, 'g'))
  return Array.from(parts, ([name, index]) => (index === undefined ? name : Number(index)))
}

/** None where there is no such entry. */
export function getEntry(document: Value, path: KeyPath): Value {
  return path.reduce<Value>((value, key) => {
    if (value instanceof Unknown) return value
    if (typeof key === 'number') return Array.isArray(value) ? (value.at(key) ?? null) : null
    return isDict(value) ? (value.get(key) ?? null) : null
  }, document)
}

/** Mappings are made along the way; lists are not. */
export function putEntry(document: Value, path: KeyPath, value: Value): Value {
  const [key, ...rest] = path
  if (key === undefined) return value
  if (document instanceof Unknown) return document
  if (typeof key === 'string' && isDict(document)) {
    const inner = document.get(key) ?? null
    const isEmpty = typeof rest[0] !== 'undefined' && !truthy(inner)
    return new Map(document).set(key, putEntry(isEmpty ? new Map() : inner, rest, value))
  }
  if (typeof key === 'number' && Array.isArray(document) && document.at(key) !== undefined) {
    const index = key < 0 ? key + document.length : key
    return document.map((item, position) => (position === index ? putEntry(item, rest, value) : item))
  }
  throw new ModuleFailure(
    `MODULE FAILURE: YeditException: Unexpected item type found while going through key path at ${key}`,
  )
}

export function removeEntry(document: Value, path: KeyPath): Value {
  const [parent, key] = [getEntry(document, path.slice(0, -1)), path.at(-1)]
  if (key === undefined) return Array.isArray(document) ? [] : new Map()
  if (getEntry(document, path) === null) return document
  return putEntry(document, path.slice(0, -1), without(parent, key, typeof key === 'number'))
}

/** A mapping without a key, or a list without an item or, with `isIndex`, without the item at an index. */
export function without(container: Value, key: Value, isIndex = false): Value {
  if (isDict(container)) return new Map([...container].filter(([name]) => name !== key))
  if (!Array.isArray(container)) return container
  const index = isIndex
    ? (Number(key) + container.length) % container.length
    : container.findIndex((item) => equals(item, key))
  return container.filter((_, position) => position !== index)
}

export interface Edit {
  readonly path: KeyPath
  readonly value: Value
  readonly action?: string
  /** For `update` on a list: the item to replace, by its place or by its value. */
  readonly index?: number
  readonly current?: Value
}

/** The same document where the edit changes nothing. */
export function applyEdit(document: Value, { path, value, action, index, current }: Edit): Value {
  const entry = getEntry(document, path)
  if (action === 'append') {
    const list = entry ?? []
    return Array.isArray(list) ? putEntry(document, path, [...list, value]) : document
  }
  if (action !== 'update') return equals(entry, value) ? document : putEntry(document, path, value)
  if (isDict(entry)) {
    const added = known(value)
    if (isDict(added)) return putEntry(document, path, new Map([...entry, ...added]))
    throw new ModuleFailure(
      `MODULE FAILURE: YeditException: Cannot replace key, value entry in dict with non-dict type. value=[${pyStr(value)}]`,
    )
  }
  if (!Array.isArray(entry)) return document
  const isByValue = current !== undefined && truthy(current)
  const place = isByValue ? entry.findIndex((item) => equals(item, current)) : index
  if (isByValue && place === -1) return document
  if (place !== undefined && !equals(entry.at(place) ?? null, value)) return putEntry(document, [...path, place], value)
  return entry.some((item) => equals(item, value)) ? document : putEntry(document, path, [...entry, value])
}
