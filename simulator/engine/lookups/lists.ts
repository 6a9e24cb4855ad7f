import { AnsibleError } from '../../base/errors'
import { dict, isDict, isMapping, pyStr, toBoolean, toDict, tuple, type Dict, type Value } from '../../values'
import { checkListLength } from '../../values/exceptions'
import type { Lookup } from '../plugins'
import { flattenOnce, known, listify } from './terms'

function product(lists: readonly Value[][], join: (row: Value[], item: Value) => Value[], first: Value[][]): Value[][] {
  checkListLength(lists.reduce((size, list) => size * list.length, first.length))
  return lists.reduce<Value[][]>((rows, list) => rows.flatMap((row) => list.map((item) => join(row, item))), first)
}

function listsOf(terms: Value[], complaint: string): Value[][] {
  if (terms.length === 0) throw new AnsibleError(complaint)
  return terms.map(listify)
}

const cartesian: Lookup = (terms) => {
  const lists = listsOf(terms, 'with_cartesian requires at least one element in each list')
  return product(lists, (row, item) => [...row, item], [[]]).map(flattenOnce)
}

const nested: Lookup = (terms) => {
  const [first = [], ...rest] = listsOf(terms, 'with_nested requires at least one element in the nested list')
  // With only one list, Ansible goes on to iterate each item, so text falls into its characters.
  if (rest.length === 0) return first.map((item) => flattenOnce(typeof item === 'string' ? [...item] : listify(item)))
  const rows = first.map((item) => flattenOnce([item]))
  return product(rest, (row, item) => flattenOnce([row, item]), rows).map(flattenOnce)
}

const together: Lookup = (terms) => {
  const lists = listsOf(terms, 'with_together requires at least one element in each list')
  const length = Math.max(...lists.map((list) => list.length))
  return Array.from({ length }, (_, index) => flattenOnce(lists.map((list) => list[index] ?? null)))
}

function flattened(terms: Value[]): Value[] {
  const items: Value[][] = []
  for (let term of terms) {
    while (Array.isArray(term) && term.length === 1) term = term[0]!
    // Ansible takes these two words for an undefined term, and drops the rest of the list.
    if (term === 'None' || term === 'null') break
    items.push(Array.isArray(term) ? flattened(term) : [typeof term === 'string' ? term.trim() : term])
  }
  return flattenOnce(items)
}

const dictItems: Lookup = (terms) =>
  terms.map(known).flatMap((term) => {
    if (!isMapping(term)) throw new AnsibleError('with_dict expects a dict')
    return [...toDict(term)].map(([key, value]) => dict({ key, value }))
  })

const isSkipped = (result: Dict): boolean => (result.get('skipped') ?? false) !== false

const subelements: Lookup = (terms) => {
  const [elements = null, path, flags = null] = terms.map(known)
  const usage = 'subelements lookup expects a list of two or three items, '
  if (terms.length < 2 || terms.length > 3) throw new AnsibleError(usage)
  if (typeof path !== 'string') {
    throw new AnsibleError(`${usage}first a dict or a list, second a string pointing to the subkey`)
  }
  if (isDict(elements) && isSkipped(elements)) return []
  const skipMissing = isDict(flags) && toBoolean(flags.get('skip_missing') ?? false) === true

  return (isDict(elements) ? [...elements.values()] : listify(elements)).map(known).flatMap((element) => {
    if (!isDict(element)) throw new AnsibleError(`subelements lookup expects a dictionary, got '${pyStr(element)}'`)
    if (isSkipped(element)) return []
    const { rest, list } = takeList(element, path.split('.'), skipMissing)
    return list.map((item) => tuple([rest, item]))
  })
}

/** The list at the end of `keys`, and the mapping without it: Ansible pops the list out of each element. */
function takeList(mapping: Dict, keys: string[], skipMissing: boolean): { rest: Dict; list: Value[] } {
  const [key, ...deeper] = keys
  if (key === undefined) return { rest: mapping, list: [] }
  const value = mapping.has(key) ? known(mapping.get(key)!) : undefined
  const rest = new Map(mapping)
  if (deeper.length === 0 && value !== undefined) {
    if (!Array.isArray(value)) throw new AnsibleError(`the key ${key} should point to a list, got '${pyStr(value)}'`)
    rest.delete(key)
    return { rest, list: value }
  }
  if (isDict(value)) {
    const inner = takeList(value, deeper, skipMissing)
    return { rest: rest.set(key, inner.rest), list: inner.list }
  }
  if (skipMissing) return takeList(mapping, deeper, true)
  if (value === undefined) throw new AnsibleError(`could not find '${key}' key in iterated item '${pyStr(mapping)}'`)
  throw new AnsibleError(`the key ${key} should point to a dictionary, got '${pyStr(value)}'`)
}

export const LIST_LOOKUPS: Readonly<Record<string, Lookup>> = {
  cartesian,
  dict: dictItems,
  flattened,
  indexed_items: (terms) => flattenOnce(terms).map((item, index) => tuple([index, item])),
  items: flattenOnce,
  list: (terms) => terms,
  nested,
  random_choice: (terms, _, context) => (terms.length > 0 ? [terms[Math.floor(context.random() * terms.length)]!] : []),
  subelements,
  together,
}
