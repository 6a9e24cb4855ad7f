import { arithmetic } from '../../values/arithmetic'
import { equal, order, sorted, truth } from '../../values/compare'
import { isIterable, iterate, length } from '../../values/containers'
import { checkListLength, checkNesting, concrete, typeError, valueError } from '../../values/exceptions'
import { PyIterator, PySet, tuple } from '../../values/objects'
import { joinText, typeName } from '../../values/repr'
import { LaxUndefined, Undefined, type Value } from '../../values/value'
import { reverseText } from '../methods/text'
import { asInteger, filterError, plain, takes, toText, type Callable, type Table } from '../signature'
import { attributeGetter, folding, generator } from './support'

function end(value: Value, which: 'first' | 'last'): Value {
  if (which === 'last' && (value instanceof PyIterator || value instanceof PySet || !isIterable(concrete(value))))
    throw typeError(`'${typeName(value)}' object is not reversible`)
  const item = value instanceof PyIterator ? value.next() : iterate(value).at(which === 'first' ? 0 : -1)
  return item === undefined ? new Undefined(`No ${which} item, sequence was empty.`) : item
}

const extreme = (name: 'min' | 'max'): Callable =>
  takes('case_sensitive? attribute?', (value, [caseSensitive = false, attribute = null], context) => {
    const items = iterate(value)
    // Until 2.11 these are Python's own, not Jinja's.
    const jinja = context.dialect.since(2, 11)
    if (items.length === 0 && jinja) return new Undefined('No aggregated item, sequence was empty.')
    if (items.length === 0) throw valueError(`${name}() arg is an empty sequence`)
    const key = folding(attributeGetter(attribute, context), jinja ? caseSensitive : true)
    const [direction, operator] = name === 'min' ? [-1, '<'] : [1, '>']
    return items.reduce((best, item) =>
      direction * order(key(item), key(best), context.dialect.python2, operator) > 0 ? item : best,
    )
  })

function flatten(value: Value, levels: Value, skipNulls: 'skip' | 'stop' | 'keep', depth = 0): Value[] {
  checkNesting(depth)
  const flat: Value[] = []
  for (const item of iterate(value)) {
    if (skipNulls !== 'keep' && (concrete(item) === null || item === 'None' || item === 'null')) {
      if (skipNulls === 'stop') break
    } else if (Array.isArray(item) && (levels === null || order(levels, depth + 1) >= 0))
      for (const inner of flatten(item, levels, skipNulls, depth + 1)) checkListLength(flat.push(inner))
    else flat.push(item)
  }
  return flat
}

function* choices(
  pools: readonly Value[][],
  fits: (chosen: number[], next: number) => boolean,
  chosen: number[] = [],
): Iterable<Value> {
  const pool = pools[chosen.length]
  if (!pool) yield tuple(chosen.map((index, place) => pools[place]?.[index] ?? null))
  else for (const next of pool.keys()) if (fits(chosen, next)) yield* choices(pools, fits, [...chosen, next])
}

function arrangements(
  name: string,
  value: Value,
  size: Value,
  fits: (chosen: number[], next: number) => boolean,
): Value {
  const items = iterate(value)
  const count = size === null ? items.length : asInteger(size)
  if (count < 0) throw valueError('r must be non-negative')
  return generator(name, () => (count > items.length ? [] : choices(Array(count).fill(items), fits)))
}

function zipped(lists: readonly Value[], pick: (...lengths: number[]) => number, fill: Value): Value {
  const columns = lists.map(iterate)
  const row = (index: number): Value =>
    tuple(columns.map((column) => (index < column.length ? (column[index] ?? null) : fill)))
  return new PyIterator(
    'zip',
    Array.from({ length: pick(...columns.map((column) => column.length)) }, (_, index) => row(index)),
  )
}

export const COLLECTION_FILTERS: Table = {
  length: plain(length),
  count: plain(length),
  list: plain((value) => [...iterate(value)]),
  first: plain((value) => end(value, 'first')),
  last: plain((value) => end(value instanceof LaxUndefined ? [] : value, 'last')),
  min: extreme('min'),
  max: extreme('max'),
  reverse: plain((value) => {
    if (typeof value === 'string') return reverseText(value)
    if (!isIterable(value) && !(value instanceof Undefined)) throw filterError('argument must be iterable')
    const items = [...iterate(value)].reverse()
    return value instanceof PyIterator || value instanceof PySet ? items : new PyIterator('list_reverseiterator', items)
  }),
  join: takes('d? attribute?', (value, [separator = '', attribute = null], context) => {
    const getter = attributeGetter(attribute, context)
    return joinText(iterate(value), (item) => toText(getter(item), context), toText(separator, context))
  }),
  sum: takes('attribute? start?', (value, [attribute = null, start = 0], context) => {
    const items = iterate(value).map(attributeGetter(attribute, context))
    if (typeof start === 'string') throw typeError("sum() can't sum strings [use ''.join(seq) instead]")
    return items.reduce((total, item) => arithmetic('+', total, item), start)
  }),
  sort: takes(
    'reverse? case_sensitive? attribute?',
    (value, [reverse = false, caseSensitive = false, attribute = null], context) => {
      const attributes = typeof attribute === 'string' ? attribute.split(',') : [attribute]
      const getters = attributes.map((one) => folding(attributeGetter(one, context), caseSensitive))
      const key = (item: Value): Value => getters.map((getter) => getter(item))
      return sorted(iterate(value), { key, reverse: asInteger(reverse) !== 0, python2: context.dialect.python2 })
    },
  ),
  groupby: takes('attribute default?', (value, [attribute, fallback = null], context) => {
    const key = attributeGetter(attribute, context, fallback)
    const groups: [Value, Value[]][] = []
    for (const item of sorted(iterate(value), { key, python2: context.dialect.python2 })) {
      const last = groups.at(-1)
      if (last && equal(last[0], key(item))) last[1].push(item)
      else groups.push([key(item), [item]])
    }
    return groups.map(tuple)
  }),
  batch: takes('linecount fill_with?', (value, [size, fill = null]) =>
    generator('do_batch', function* () {
      let row: Value[] = []
      for (const item of iterate(value)) {
        if (equal(row.length, size)) yield row.splice(0)
        row.push(item)
      }
      if (fill !== null && row.length > 0) row = row.concat(arithmetic('*', [fill], arithmetic('-', size, row.length)))
      if (row.length > 0) yield row
    }),
  ),
  slice: takes('slices fill_with?', (value, [slices, fill = null]) =>
    generator('do_slice', function* () {
      const [items, count] = [iterate(value), asInteger(slices)]
      const [size, longer] = [asInteger(arithmetic('//', items.length, count)), items.length % count]
      const start = (index: number): number => index * size + Math.min(index, longer)
      for (let index = 0; index < count; index++)
        yield items.slice(start(index), start(index + 1)).concat(fill !== null && index >= longer ? [fill] : [])
    }),
  ),
  // Until 2.10, a null ends the list that it is in.
  flatten: takes('levels? skip_nulls?', (value, [levels = null, skipNulls = true], { dialect }) =>
    flatten(value, levels, !dialect.since(2, 10) ? 'stop' : truth(skipNulls) ? 'skip' : 'keep'),
  ),
  zip: (value, others) => zipped([value, ...others], Math.min, null),
  zip_longest: (value, others, keywords) => zipped([value, ...others], Math.max, keywords.get('fillvalue') ?? null),
  product: (value, others, keywords) => {
    const pools = arithmetic('*', [value, ...others].map(iterate), keywords.get('repeat') ?? 1) as Value[][]
    return generator('product', () => (pools.some((pool) => pool.length === 0) ? [] : choices(pools, () => true)))
  },
  permutations: takes('r?', (value, [size = null]) =>
    arrangements('permutations', value, size, (chosen, next) => !chosen.includes(next)),
  ),
  combinations: takes('r', (value, [size]) => {
    const items = iterate(value)
    const last = items.length - asInteger(size)
    return arrangements(
      'combinations',
      items,
      size,
      (chosen, next) => next > (chosen.at(-1) ?? -1) && next <= last + chosen.length,
    )
  }),
}
