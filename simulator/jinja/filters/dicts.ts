import { AnsibleError } from '../../base/errors'
import { isMapping, sorted, storedKey, toDict, truth, type Mapping } from '../../values/compare'
import { entry, findUndefined, isIterable, iterate, makeDict } from '../../values/containers'
import { checkNesting, concrete, typeError } from '../../values/exceptions'
import { tuple } from '../../values/objects'
import { repr, str, typeName } from '../../values/repr'
import { Undefined, Unknown, type Dict, type Value } from '../../values/value'
import { getItem, subscript } from '../members'
import { among, pairs } from '../methods/collections'
import {
  asText,
  attempt,
  attributeError,
  filterError,
  own,
  plain,
  takes,
  type Callable,
  type Table,
} from '../signature'
import { folding, generator } from './support'

const LIST_MERGES: Readonly<Record<string, (old: Value[], added: Value[]) => Value[]>> = {
  replace: (_, added) => added,
  keep: (old) => old,
  append: (old, added) => [...old, ...added],
  prepend: (old, added) => [...added, ...old],
  append_rp: (old, added) => [...among(old, added, false), ...added],
  prepend_rp: (old, added) => [...added, ...among(old, added, false)],
}

/** Ansible's `merge_hash`. */
function mergeDicts(base: Mapping, added: Mapping, recursive: boolean, listMerge = 'replace', depth = 0): Dict {
  checkNesting(depth)
  const mergeLists = own(LIST_MERGES, listMerge)
  if (!mergeLists)
    throw new AnsibleError(
      `merge_hash: 'list_merge' argument can only be equal to ${Object.keys(LIST_MERGES).join(', ')}`,
    )
  const merged = new Map(toDict(base))
  for (const [key, value] of toDict(added)) {
    const old = merged.get(key)
    let result = value
    if (recursive && isMapping(value) && old instanceof Unknown) result = old
    else if (recursive && isMapping(value) && isMapping(old))
      result = mergeDicts(old, value, true, listMerge, depth + 1)
    else if (Array.isArray(old) && Array.isArray(value)) result = mergeLists(old, value)
    merged.set(storedKey(merged, key), result)
  }
  return merged
}

const combine: Callable = (first, others, keywords, { dialect }) => {
  const allowed = dialect.since(2, 10) ? ['recursive', 'list_merge'] : ['recursive']
  if ([...keywords.keys()].some((name) => !allowed.includes(name)))
    throw filterError("'recursive' is the only valid keyword argument")
  const [recursive, listMerge] = [
    truth(keywords.get('recursive') ?? false),
    asText(keywords.get('list_merge') ?? 'replace'),
  ]
  const fold = (terms: readonly Value[]): Dict =>
    terms.reduce<Dict>((merged, term) => {
      if (term instanceof Unknown) throw term
      if (dialect.since(2, 10) && concrete(term) === null) return merged
      if (!isMapping(term) && typeName(term) !== 'list')
        throw filterError(`|combine expects dictionaries, got ${repr(term)}`)
      if (dialect.since(2, 8)) concrete(findUndefined(term) ?? null)
      return mergeDicts(merged, isMapping(term) ? term : fold(iterate(term)), recursive, listMerge)
    }, new Map())
  // Since 2.10 a lone term is given back unchecked.
  if (dialect.since(2, 10) && others.length === 0 && first !== null && !Array.isArray(first) && !isMapping(first))
    return concrete(first)
  return fold([first, ...others])
}

const extract = takes('container morekeys?', (key, [container, more = null], context) => {
  const path = more === null ? [] : Array.isArray(more) ? more : [more]
  const follow = (owner: Value, step: Value): Value =>
    owner instanceof Undefined || owner instanceof Unknown || context.dialect.since(2, 10)
      ? getItem(owner, step, context)
      : subscript(owner, step)
  const value = follow(container, key)
  return attempt(
    () => path.reduce(follow, value),
    (error) => {
      if (error.type !== 'KeyError') throw error
      return new Undefined(`'dict object' has no attribute ${error.message}`)
    },
  )
})

const subelements = takes('subelements skip_missing?', (value, [path, skipMissing = false]) => {
  if (!isMapping(value) && !Array.isArray(value)) throw filterError('obj must be a list of dicts or a nested dict')
  if (!Array.isArray(path) && typeof path !== 'string') throw filterError('subelements must be a list or a string')
  const keys = typeof path === 'string' ? path.split('.') : path
  return (Array.isArray(value) ? value : [...toDict(value).values()]).flatMap((element) => {
    let found = element
    for (const key of keys) {
      if (!isMapping(found)) throw filterError(`the key ${str(key)} should point to a dictionary, got '${str(found)}'`)
      const next = entry(found, key)
      if (next === undefined && truth(skipMissing)) return []
      if (next === undefined) throw filterError(`could not find ${repr(key)} key in iterated item ${repr(found)}`)
      found = next
    }
    if (!Array.isArray(found))
      throw filterError(`the key ${repr(keys.at(-1) ?? '')} should point to a list, got ${repr(found)}`)
    return found.map((item) => tuple([element, item]))
  })
})

const rekeyOnMember = takes('key duplicates?', (value, [key, duplicates = 'error']) => {
  if (duplicates !== 'error' && duplicates !== 'overwrite')
    throw filterError(`duplicates parameter to rekey_on_member has unknown value: ${str(duplicates)}`)
  if (typeof value === 'string' || !isIterable(concrete(value)))
    throw filterError('Type is not a valid list, set, or dict')
  const rekeyed: Dict = new Map()
  for (const item of isMapping(value) ? toDict(value).values() : iterate(value)) {
    if (!isMapping(item)) throw item instanceof Unknown ? item : filterError('List item is not a valid dict')
    const name = entry(item, key)
    if (name === undefined) throw filterError(`Key ${str(key)} was not found`)
    if (entry(rekeyed, name) && duplicates === 'error')
      throw filterError(`Key ${str(name)} is not unique, cannot correctly turn into dict`)
    rekeyed.set(storedKey(rekeyed, name), item)
  }
  return rekeyed
})

export const DICT_FILTERS: Table = {
  combine,
  extract,
  subelements,
  rekey_on_member: rekeyOnMember,
  dictsort: takes(
    'case_sensitive? by? reverse?',
    (value, [caseSensitive = false, by = 'key', reverse = false], { dialect }) => {
      if (by !== 'key' && by !== 'value') throw filterError('You can only sort by either "key" or "value"')
      if (!isMapping(value)) throw attributeError(value, 'items')
      const key = folding((pair) => subscript(pair, by === 'key' ? 0 : 1), caseSensitive)
      return sorted(pairs(value), { key, reverse: truth(reverse), python2: dialect.python2 })
    },
  ),
  items: plain((value) =>
    generator('do_items', () => {
      if (isMapping(value)) return pairs(value)
      if (value instanceof Undefined) return []
      throw typeError('Can only get item pairs from a mapping.')
    }),
  ),
  dict2items: takes('key_name? value_name?', (value, [keyName = 'key', valueName = 'value']) => {
    if (!isMapping(value))
      throw typeError(`dict2items requires a dictionary, got <class '${typeName(value)}'> instead.`)
    return Array.from(
      toDict(value),
      ([key, item]) =>
        new Map([
          [keyName, key],
          [valueName, item],
        ]),
    )
  }),
  items2dict: takes('key_name? value_name?', (value, [keyName = 'key', valueName = 'value']) => {
    if (!Array.isArray(value)) throw typeError(`items2dict requires a list, got <class '${typeName(value)}'> instead.`)
    return makeDict(value.map((item) => [subscript(item, keyName), subscript(item, valueName)]))
  }),
}
