import { truth } from '../../values/compare'
import { concrete } from '../../values/exceptions'
import { isNumeric, toNumber } from '../../values/numbers'
import { typeName } from '../../values/repr'
import { Undefined, type Value } from '../../values/value'
import { missingMember, pythonAttribute } from '../members'
import { filterError, plain, takes, toText, type Table } from '../signature'

function toBool(value: Value): Value {
  if (typeof value === 'string') return /^(yes|on|1|true)$/i.test(value)
  return concrete(value) === null ? null : isNumeric(value) && toNumber(value) === 1
}

const withDefault = takes('default_value? boolean?', (value, [fallback = '', ifFalse = false]) =>
  value instanceof Undefined || (truth(ifFalse) && !truth(value)) ? fallback : value,
)

export const LOGIC_FILTERS: Table = {
  default: withDefault,
  d: withDefault,
  bool: plain(toBool),
  ternary: takes('true_val false_val none_val?', (value, [then, otherwise, ifNone = null]) =>
    value === null && ifNone !== null ? ifNone : truth(value) ? then : otherwise,
  ),
  mandatory: takes('msg?', (value, [message = null], context) => {
    if (!(value instanceof Undefined)) return value
    const name = /('[^']*')(?: is undefined)?$/.exec(value.message)?.[1]
    throw filterError(
      message === null ? `Mandatory variable ${name ? `${name} ` : ''} not defined.` : toText(message, context),
    )
  }),
  type_debug: plain((value, { dialect }) =>
    typeof value === 'string' && dialect.python2 ? 'unicode' : typeName(value),
  ),
  attr: takes('name', (value, [name], context) => {
    if (value instanceof Undefined) return value
    const found = pythonAttribute(value, toText(name, context), context)
    return found === undefined ? missingMember(value, name) : found
  }),
}
