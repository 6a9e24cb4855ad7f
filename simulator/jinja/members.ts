import { UndefinedError } from '../base/errors'
import { isMapping } from '../values/compare'
import { characters, entry, findUnknown } from '../values/containers'
import { concrete, indexError, keyError, typeError } from '../values/exceptions'
import { braceFormat } from '../values/format'
import { isInteger } from '../values/numbers'
import { PyFunction, PyRange, PySet } from '../values/objects'
import { repr, typeName } from '../values/repr'
import { LaxUndefined, PyObject, Tuple, Undefined, Unknown, type Value } from '../values/value'
import type { TemplateContext } from './context'
import { Bytes, BYTES_METHODS } from './methods/bytes'
import * as collections from './methods/collections'
import { PYTHON2_TEXT_METHODS, TEXT_METHODS } from './methods/text'
import { attempt, own, takes, type Table } from './signature'

/** A method that changes its owner, which only a render that works on copies may call. */
export class Mutator extends PyFunction {}

export const MUTATOR_NAMES: ReadonlySet<string> = new Set(
  Object.keys({ ...collections.LIST_MUTATORS, ...collections.DICT_MUTATORS, ...collections.SET_MUTATORS }),
)

const ALL_TEXT_METHODS: Table<string> = {
  ...TEXT_METHODS,
  format: (text, args, keywords) => braceFormat(text, args, keywords, subscript),
  format_map: takes('mapping', (text, [mapping]) =>
    braceFormat(text, [], collections.buildDict([mapping], new Map()) as Map<string, Value>, subscript),
  ),
}

/** Python's `getattr`. */
export function pythonAttribute(owner: Value, name: string, context: TemplateContext): Value | undefined {
  function bind<Self extends Value>(self: Self, table: Table<Self>, Kind = PyFunction): PyFunction | undefined {
    const method = own(table, name)
    const description = method && `built-in method ${name} of ${typeName(self)} object`
    return description ? new Kind(description, (args, keywords) => method(self, args, keywords, context)) : undefined
  }
  const { python2 } = context.dialect
  if (typeof owner === 'string')
    return bind(owner, ALL_TEXT_METHODS) ?? (python2 ? bind(owner, PYTHON2_TEXT_METHODS) : undefined)
  if (isMapping(owner))
    return (
      bind(owner, collections.MAPPING_METHODS) ??
      (python2 ? bind(owner, collections.PYTHON2_MAPPING_METHODS) : undefined) ??
      (owner instanceof Map ? bind(owner, collections.DICT_MUTATORS, Mutator) : undefined)
    )
  if (Array.isArray(owner)) {
    if (owner instanceof Tuple) return bind<Value[]>(owner, collections.SEQUENCE_METHODS)
    return bind<Value[]>(owner, collections.LIST_METHODS) ?? bind<Value[]>(owner, collections.LIST_MUTATORS, Mutator)
  }
  if (owner instanceof PySet)
    return bind(owner, collections.SET_METHODS) ?? bind(owner, collections.SET_MUTATORS, Mutator)
  if (owner instanceof Bytes) return bind(owner, BYTES_METHODS)
  return owner instanceof PyObject ? owner.attribute?.(name) : undefined
}

const indexable = (owner: Value): ArrayLike<Value> | undefined =>
  Array.isArray(owner)
    ? owner
    : typeof owner === 'string'
      ? characters(owner)
      : owner instanceof PyRange || owner instanceof Bytes
        ? owner.items
        : undefined

function pythonItem(owner: Value, key: Value): Value | undefined {
  if (isMapping(owner)) return typeof key === 'string' ? owner.get(key) : entry(owner, key)
  const items = isInteger(key) ? indexable(owner) : undefined
  return items?.[Number(key) < 0 ? items.length + Number(key) : Number(key)]
}

/** Python's `owner[key]`, which raises where Jinja's gives an undefined value. */
export function subscript(owner: Value, key: Value): Value {
  const item = pythonItem(concrete(owner), concrete(key))
  if (item !== undefined) return item
  const type = typeName(owner)
  if (isMapping(owner)) throw keyError(repr(key))
  if (indexable(owner) === undefined) throw typeError(`'${type}' object is not subscriptable`)
  if (isInteger(key)) throw indexError(`${type === 'str' ? 'string' : type} index out of range`)
  if (type === 'str') throw typeError('string indices must be integers')
  throw typeError(`${type} indices must be integers or slices, not ${typeName(key)}`)
}

export function missingMember(owner: Value, key: Value): Undefined {
  const type = typeName(owner)
  const described =
    owner === null ? 'None' : `${type.startsWith('HostVars') ? 'ansible.vars.hostvars.' : ''}${type} object`
  return new Undefined(
    typeof key === 'string'
      ? `'${described}' has no attribute ${repr(key)}`
      : `${described} has no element ${repr(key)}`,
  )
}

/** Since Ansible 2.8, a member of an undefined value is that same value. */
function memberOfUndefined(owner: Undefined, context: TemplateContext): Undefined {
  if (context.dialect.since(2, 8) && !(owner instanceof LaxUndefined)) return owner
  throw new UndefinedError(owner.message)
}

/** A member of an unknown value, or one with an unknown key. Unlike other unknown values, it may not be defined. */
export class UnknownMember extends Unknown {}

/** Jinja's `owner.name`: the attribute, or else the item. */
export function getAttribute(owner: Value, name: string, context: TemplateContext): Value {
  if (owner instanceof Unknown) return new UnknownMember(owner.reason)
  if (owner instanceof Undefined) return memberOfUndefined(owner, context)
  let found = pythonAttribute(owner, name, context)
  if (found === undefined) found = pythonItem(owner, name)
  return found === undefined ? missingMember(owner, name) : found
}

/** Jinja's `owner[key]`: the item, or else the attribute. */
export function getItem(owner: Value, key: Value, context: TemplateContext): Value {
  if (owner instanceof Unknown) return new UnknownMember(owner.reason)
  if (owner instanceof Undefined) return memberOfUndefined(owner, context)
  const unknown = findUnknown(key)
  if (unknown) return new UnknownMember(unknown.reason)
  let found =
    typeof key === 'object'
      ? attempt(
          () => pythonItem(owner, key),
          () => undefined,
        )
      : pythonItem(owner, key)
  if (found === undefined && typeof key === 'string') found = pythonAttribute(owner, key, context)
  return found === undefined ? missingMember(owner, key) : found
}
