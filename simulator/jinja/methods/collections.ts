import {
  equal,
  includes,
  isMapping,
  isSubset,
  sorted,
  storedKey,
  toDict,
  truth,
  type Mapping,
} from '../../values/compare'
import { contains, entry, iterate, makeDict, makeSet } from '../../values/containers'
import { checkListLength, indexError, keyError, valueError } from '../../values/exceptions'
import { DictView, PyIterator, tuple, type PySet } from '../../values/objects'
import { repr } from '../../values/repr'
import type { Dict, Value } from '../../values/value'
import type { Keywords, TemplateContext } from '../context'
import { asInteger, plain, takes, type Bound, type Callable, type Table } from '../signature'

/** A method that changes its owner and gives None. */
const changing = <Self>(
  parameters: string,
  change: (self: Self, args: Bound, context: TemplateContext) => unknown,
): Callable<Self> =>
  takes<Self>(parameters, (...given) => {
    change(...given)
    return null
  })

function indexOf(items: readonly Value[], wanted: Value, message: () => string): number {
  const index = items.findIndex((item) => equal(item, wanted))
  if (index < 0) throw valueError(message())
  return index
}

export const SEQUENCE_METHODS: Table<Value[]> = {
  count: takes('value', (items, [wanted]) => items.filter((item) => equal(item, wanted)).length),
  index: takes('value', (items, [wanted]) => indexOf(items, wanted, () => `${repr(wanted)} is not in list`)),
}

export const LIST_METHODS: Table<Value[]> = { ...SEQUENCE_METHODS, copy: plain((items) => [...items]) }

export const LIST_MUTATORS: Table<Value[]> = {
  append: changing('object', (items, [item]) => items.push(item)),
  extend: changing('iterable', (items, [more]) => {
    for (const item of [...iterate(more)]) checkListLength(items.push(item))
  }),
  insert: changing('index object', (items, [index, item]) => items.splice(asInteger(index), 0, item)),
  remove: changing('value', (items, [item]) =>
    items.splice(
      indexOf(items, item, () => 'list.remove(x): x not in list'),
      1,
    ),
  ),
  clear: changing('', (items) => items.splice(0)),
  reverse: changing('', (items) => items.reverse()),
  sort: changing('reverse?', (items, [reverse = false], { dialect }) =>
    Object.assign(items, sorted(items, { reverse: truth(reverse), python2: dialect.python2 })),
  ),
  pop: takes('index?', (items, [index = -1]) => {
    if (items.at(asInteger(index)) === undefined)
      throw indexError(items.length > 0 ? 'pop index out of range' : 'pop from empty list')
    return items.splice(asInteger(index), 1)[0] ?? null
  }),
}

const values = (mapping: Mapping): Value[] => [...toDict(mapping).values()]
export const pairs = (mapping: Mapping): Value[] => Array.from(toDict(mapping), tuple)

const view = (name: DictView['typeName'], list: (mapping: Mapping) => Value[]): Callable<Mapping> =>
  plain((mapping, { dialect }) => (dialect.python2 ? list(mapping) : new DictView(name, list(mapping))))

export const MAPPING_METHODS: Table<Mapping> = {
  get: takes('key default?', (mapping, [key, fallback = null]) => {
    const value = entry(mapping, key)
    return value === undefined ? fallback : value
  }),
  keys: view('dict_keys', iterate),
  values: view('dict_values', values),
  items: view('dict_items', pairs),
  copy: plain((mapping) => new Map(toDict(mapping))),
}

export const PYTHON2_MAPPING_METHODS: Table<Mapping> = {
  has_key: takes('key', (mapping, [key]) => contains(mapping, key)),
  iterkeys: plain((mapping) => new PyIterator('dictionary-keyiterator', iterate(mapping))),
  itervalues: plain((mapping) => new PyIterator('dictionary-valueiterator', values(mapping))),
  iteritems: plain((mapping) => new PyIterator('dictionary-itemiterator', pairs(mapping))),
}

/** Python's `dict(source, **keywords)`. */
export const buildDict = ([source = []]: readonly Value[], keywords: Keywords): Dict =>
  new Map([...(isMapping(source) ? toDict(source) : makeDict(iterate(source))), ...keywords])

export const DICT_MUTATORS: Table<Dict> = {
  update: (entries, args, keywords) => {
    for (const [key, value] of buildDict(args, keywords)) entries.set(storedKey(entries, key), value)
    return null
  },
  setdefault: takes('key default?', (entries, [key, fallback = null]) => {
    if (!contains(entries, key)) entries.set(key, fallback)
    return entry(entries, key) ?? null
  }),
  pop: takes('key default?', (entries, [key, fallback]) => {
    const value = contains(entries, key) ? entry(entries, key) : fallback
    if (value === undefined) throw keyError(repr(key))
    entries.delete(storedKey(entries, key))
    return value
  }),
  popitem: plain((entries) => {
    const last = [...entries].at(-1)
    if (!last) throw keyError("'popitem(): dictionary is empty'")
    entries.delete(last[0])
    return tuple(last)
  }),
  clear: changing('', (entries) => entries.clear()),
  __setitem__: changing('key value', (entries, [key, value]) => entries.set(storedKey(entries, key), value)),
}

/** The items that are, or with `wanted` false are not, among `others`. */
export function among(items: readonly Value[], others: readonly Value[], wanted: boolean): Value[] {
  const texts = new Set(others.filter((other) => typeof other === 'string'))
  const rest = others.filter((other) => typeof other !== 'string')
  return items.filter((item) => (texts.has(item as string) || includes(rest, item)) === wanted)
}

export const SET_OPERATIONS = {
  union: (a: Value[], b: Value[]): Value[] => [...a, ...b],
  intersection: (a: Value[], b: Value[]): Value[] => among(a, b, true),
  difference: (a: Value[], b: Value[]): Value[] => among(a, b, false),
  symmetric_difference: (a: Value[], b: Value[]): Value[] => [...among(a, b, false), ...among(b, a, false)],
}

export const SET_METHODS: Table<PySet> = {
  ...Object.fromEntries(
    Object.entries(SET_OPERATIONS).map(([name, operate]) => [
      name,
      takes<PySet>('other', ({ items }, [other]) => makeSet(operate(items, iterate(other)))),
    ]),
  ),
  issubset: takes('other', ({ items }, [other]) => isSubset(items, iterate(other))),
  issuperset: takes('other', ({ items }, [other]) => isSubset(iterate(other), items)),
  isdisjoint: takes('other', ({ items }, [other]) => among(items, iterate(other), true).length === 0),
  copy: plain(({ items }) => makeSet(items)),
}

export const SET_MUTATORS: Table<PySet> = {
  add: changing('element', ({ items }, [item]) => includes(items, item) || items.push(item)),
  discard: changing('element', ({ items }, [item]) => items.splice(0, Infinity, ...among(items, [item], false))),
}
