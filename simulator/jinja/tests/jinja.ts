import { arithmetic } from '../../values/arithmetic'
import { equal, isMapping } from '../../values/compare'
import { isIterable } from '../../values/containers'
import { concrete } from '../../values/exceptions'
import { isInteger, isNumeric } from '../../values/numbers'
import { PyRange } from '../../values/objects'
import { LaxUndefined, PyFloat, PyObject, Undefined, type Value } from '../../values/value'
import type { Comparison } from '../ast'
import { isLower, isUpper } from '../methods/text'
import { compare } from '../operators'
import { plain, takes, toText, type Callable, type Table } from '../signature'

const leaves = (value: Value, divisor: Value, remainder: number): boolean =>
  equal(arithmetic('%', value, divisor), remainder)

const comparing = (operator: Comparison, ...aliases: string[]): Table => {
  const test: Callable = takes('other', (value, [other], context) => compare(operator, value, other, context))
  return Object.fromEntries([operator, ...aliases].map((name) => [name, test]))
}

export const JINJA_TESTS: Table = {
  defined: plain((value) => !(value instanceof Undefined)),
  undefined: plain((value) => value instanceof Undefined),
  none: plain((value) => value === null),
  boolean: plain((value) => typeof value === 'boolean'),
  true: plain((value) => value === true),
  false: plain((value) => value === false),
  integer: plain((value) => isInteger(value) && typeof value !== 'boolean'),
  float: plain((value) => value instanceof PyFloat),
  number: plain(isNumeric),
  string: plain((value) => typeof value === 'string'),
  mapping: plain(isMapping),
  iterable: plain((value) => value instanceof LaxUndefined || isIterable(concrete(value))),
  sequence: plain(
    (value) =>
      typeof value === 'string' ||
      Array.isArray(value) ||
      isMapping(value) ||
      value instanceof PyRange ||
      value instanceof LaxUndefined,
  ),
  callable: plain((value) => value instanceof Undefined || (value instanceof PyObject && value.call !== undefined)),
  escaped: plain(() => false),
  lower: plain((value, context) => isLower(toText(value, context))),
  upper: plain((value, context) => isUpper(toText(value, context))),
  odd: plain((value) => leaves(value, 2, 1)),
  even: plain((value) => leaves(value, 2, 0)),
  divisibleby: takes('num', (value, [divisor]) => leaves(value, divisor, 0)),
  sameas: takes('other', (value, [other]) => value === other),
  ...comparing('in'),
  ...comparing('==', 'eq', 'equalto'),
  ...comparing('!=', 'ne'),
  ...comparing('>', 'gt', 'greaterthan'),
  ...comparing('>=', 'ge'),
  ...comparing('<', 'lt', 'lessthan'),
  ...comparing('<=', 'le'),
}
