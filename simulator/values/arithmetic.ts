import { AnsibleError, LimitError } from '../base/errors'
import { includes, isSetLike } from './compare'
import { makeSet } from './containers'
import { checkListLength, checkTextLength, concrete, typeError } from './exceptions'
import { percentFormat } from './format'
import { isInteger, isNumeric, narrow, toNumber, type Integer, type Numeric } from './numbers'
import { tuple } from './objects'
import { typeName } from './repr'
import { PyFloat, PyObject, Tuple, Undefined, type Value } from './value'

export type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**'

const MAX_INTEGER_BITS = 65_536

const byZero = (message: string): AnsibleError => new AnsibleError(message, 'ZeroDivisionError')
const bits = (value: bigint): number => (value < 0n ? -value : value).toString(2).length

function checkBits(count: number): void {
  if (count > MAX_INTEGER_BITS) throw new LimitError(`A number has more than ${MAX_INTEGER_BITS} bits`)
}

function onIntegers(operator: Exclude<Operator, '/'>, a: bigint, b: bigint): bigint {
  if (operator === '+') return a + b
  if (operator === '-') return a - b
  if (operator === '*' || operator === '**') {
    checkBits(operator === '*' ? bits(a) + bits(b) : (bits(a) - 1) * Number(b))
    return operator === '*' ? a * b : a ** b
  }
  if (b === 0n) throw byZero('integer division or modulo by zero')
  const remainder = ((a % b) + b) % b
  return operator === '%' ? remainder : (a - remainder) / b
}

function onFloats(operator: Operator, a: number, b: number): number {
  if (operator === '+') return a + b
  if (operator === '-') return a - b
  if (operator === '*') return a * b
  if (operator === '**') {
    if (a === 0 && b < 0) throw byZero('0.0 cannot be raised to a negative power')
    return a ** b
  }
  if (b === 0) throw byZero({ '/': 'float division by zero', '//': 'float divmod()', '%': 'float modulo' }[operator])
  if (operator === '/') return a / b
  const rest = a % b
  const remainder = rest === 0 ? 0 * b : rest < 0 === b < 0 ? rest : rest + b
  return operator === '%' ? remainder : Math.round((a - remainder) / b) || 0 * (a / b)
}

function onNumbers(operator: Operator, a: Numeric, b: Numeric): Value {
  if (isInteger(a) && isInteger(b)) {
    if (operator === '/' && !b) throw byZero('division by zero')
    if (operator !== '/' && (operator !== '**' || Number(b) >= 0))
      return narrow(onIntegers(operator, BigInt(a), BigInt(b)))
  }
  return new PyFloat(onFloats(operator, toNumber(a), toNumber(b)))
}

const isSequence = (value: Value): value is string | Value[] => typeof value === 'string' || Array.isArray(value)

function concatenate(a: string | Value[], b: Value): Value {
  if (typeof a === 'string' && typeof b === 'string') {
    checkTextLength(a.length + b.length)
    return a + b
  }
  if (Array.isArray(a) && Array.isArray(b) && a instanceof Tuple === b instanceof Tuple) {
    checkListLength(a.length + b.length)
    return a instanceof Tuple ? tuple([...a, ...b]) : a.concat(b)
  }
  throw typeError(`can only concatenate ${typeName(a)} (not "${typeName(b)}") to ${typeName(a)}`)
}

function repeat(sequence: string | Value[], times: Value): Value {
  if (!isInteger(times)) throw typeError(`can't multiply sequence by non-int of type '${typeName(times)}'`)
  const count = sequence.length > 0 ? Math.max(0, Number(times)) : 0
  if (typeof sequence === 'string') {
    checkTextLength(sequence.length * count)
    return sequence.repeat(count)
  }
  checkListLength(sequence.length * count)
  const items = Array.from({ length: sequence.length * count }, (_, at) => sequence[at % sequence.length] ?? null)
  return sequence instanceof Tuple ? tuple(items) : items
}

export function arithmetic(operator: Operator, a: Value, b: Value): Value {
  if (operator === '%' && typeof a === 'string') return percentFormat(a, b)
  concrete(b instanceof Undefined && !(a instanceof Undefined) ? b : a)
  concrete(b)
  if (isNumeric(a) && isNumeric(b)) return onNumbers(operator, a, b)
  if (operator === '+' && isSequence(a)) return concatenate(a, b)
  if (operator === '*' && isSequence(a)) return repeat(a, b)
  if (operator === '*' && isSequence(b)) return repeat(b, a)
  if (operator === '-' && isSetLike(a) && isSetLike(b))
    return makeSet(a.items.filter((item) => !includes(b.items, item)))
  const result = a instanceof PyObject ? a.operate?.(operator, b) : undefined
  if (result !== undefined) return result
  const name = operator === '**' ? '** or pow()' : operator
  throw typeError(`unsupported operand type(s) for ${name}: '${typeName(a)}' and '${typeName(b)}'`)
}

export function negate(value: Value): Integer | PyFloat {
  if (isInteger(value)) return narrow(-BigInt(value))
  if (value instanceof PyFloat) return new PyFloat(-value.value)
  throw typeError(`bad operand type for unary -: '${typeName(concrete(value))}'`)
}
