import { AnsibleError } from '../../base/errors'
import { arithmetic, negate } from '../../values/arithmetic'
import { truth } from '../../values/compare'
import { concrete, typeError, valueError } from '../../values/exceptions'
import {
  fixed,
  isInteger,
  isNumeric,
  magnitude,
  parseFloating,
  parseInteger,
  toNumber,
  truncate,
} from '../../values/numbers'
import { repr, typeName } from '../../values/repr'
import { PyFloat, type Value } from '../../values/value'
import { asInteger, asNumber, asText, attempt, filterError, plain, takes, toText, type Table } from '../signature'

/** Python's `float(value)`, or JavaScript's undefined where that would raise. */
export const floatOf = (value: Value): number | undefined =>
  typeof value === 'string' ? parseFloating(value) : isNumeric(concrete(value)) ? asNumber(value) : undefined

function wholePart(number: number): Value {
  if (Number.isFinite(number)) return truncate(number)
  throw new AnsibleError('cannot convert float infinity to integer', 'OverflowError')
}

const toInt = takes('default? base?', (value, [fallback = 0, base = 10]) => {
  if (isInteger(value)) return magnitude(value)
  const whole = typeof value === 'string' && isInteger(base) ? parseInteger(value, Number(base)) : undefined
  if (whole !== undefined) return whole
  const number = floatOf(value)
  return number === undefined || Number.isNaN(number) ? fallback : wholePart(number)
})

const roundTo = (number: number, places: number): number =>
  places >= 0 ? Number(fixed(number, places)) : Number(fixed(number / 10 ** -places, 0)) * 10 ** -places || 0

const round = takes('precision? method?', (value, [precision = 0, method = 'common'], { dialect }) => {
  if (method !== 'common' && method !== 'ceil' && method !== 'floor')
    throw new AnsibleError('method must be common, ceil or floor', 'FilterArgumentError')
  if (method !== 'common') {
    const scale = arithmetic('**', 10, precision)
    return arithmetic('/', wholePart(Math[method](asNumber(arithmetic('*', value, scale)))), scale)
  }
  if (!isNumeric(value)) throw typeError(`type ${typeName(value)} doesn't define __round__ method`)
  if (precision === null) return wholePart(roundTo(toNumber(value), 0))
  const [number, places] = [toNumber(value), asInteger(precision)]
  if (!Number.isFinite(number)) return value
  // Python 2 always gives a float, and takes a half away from zero.
  if (dialect.python2)
    return new PyFloat(places >= 0 && places < 100 ? Number(number.toFixed(places)) : roundTo(number, places))
  if (value instanceof PyFloat) return new PyFloat(roundTo(number, places))
  return places >= 0 ? magnitude(value) : wholePart(roundTo(number, places))
})

const filesizeformat = takes('binary?', (value, [binary = false]) => {
  const size = floatOf(value)
  if (size === undefined) throw valueError(`could not convert string to float: ${repr(value)}`)
  const base = truth(binary) ? 1024 : 1000
  if (size < base) return size === 1 ? '1 Byte' : `${Math.trunc(size)} Bytes`
  let power = 1
  while (power < 8 && size >= base ** (power + 1)) power++
  const unit = truth(binary) ? `${' KMGTPEZY'[power]}iB` : `${' kMGTPEZY'[power]}B`
  return `${fixed(size / base ** power, 1)} ${unit}`
})

const UNITS = 'BKMGTPEZY'

const humanReadable = takes('isbits? unit?', (value, [bits = false, unit = null]) => {
  if (!isNumeric(concrete(value))) throw filterError(`human_readable() failed on bad input: ${repr(value)}`)
  const size = asNumber(value)
  const fits = (letter: string, power: number): boolean =>
    unit === null ? size >= 1024 ** power : letter === asText(unit).toUpperCase()
  const power = Math.max(0, [...UNITS].findLastIndex(fits))
  const name = truth(bits) ? 'bits' : 'Bytes'
  return `${fixed(size / 1024 ** power, 2)} ${power > 0 ? UNITS.charAt(power) + name.charAt(0) : name}`
})

const humanToBytes = takes('default_unit? isbits?', (value, [defaultUnit = null, bits = false], context) => {
  const text = toText(value, context)
  const [, digits = '', unit = asText(defaultUnit ?? 'B')] = /^\s*(\d*\.?\d*)\s*([A-Za-z]+)?/.exec(text) ?? []
  const [number, power] = [parseFloating(digits), UNITS.indexOf(unit.charAt(0).toUpperCase())]
  const [letter, word] = truth(bits) ? ['b', 'bit'] : ['B', 'byte']
  if (
    number === undefined ||
    power < 0 ||
    (unit.length > 1 && unit[1] !== letter && !unit.toLowerCase().includes(word))
  )
    throw filterError(`human_to_bytes() can't interpret following string: ${text}`)
  return wholePart(roundTo(number * 1024 ** power, 0))
})

function onNumbers(name: string, values: Value[], compute: (...numbers: number[]) => number): PyFloat {
  const numbers = attempt(
    () => values.map(asNumber),
    ({ message }) => {
      throw typeError(`${name}() can only be used on numbers: ${message}`)
    },
  )
  const result = compute(...numbers)
  if (!Number.isFinite(result)) throw valueError('math domain error')
  return new PyFloat(result)
}

export const NUMBER_FILTERS: Table = {
  int: toInt,
  float: takes('default?', (value, [fallback = new PyFloat(0)]) => {
    const number = floatOf(value)
    return number === undefined ? fallback : new PyFloat(number)
  }),
  abs: plain((value) => {
    if (!isNumeric(value)) throw typeError(`bad operand type for abs(): '${typeName(value)}'`)
    return value instanceof PyFloat
      ? new PyFloat(Math.abs(value.value))
      : toNumber(value) < 0
        ? negate(value)
        : magnitude(value)
  }),
  round,
  filesizeformat,
  human_readable: humanReadable,
  human_to_bytes: humanToBytes,
  log: takes('base?', (value, [base = new PyFloat(Math.E)]) =>
    onNumbers('log', [value, base], (x, b) => (b === 10 ? Math.log10(x) : Math.log(x) / Math.log(b))),
  ),
  pow: takes('y', (value, [exponent]) => onNumbers('pow', [value, exponent], Math.pow)),
  root: takes('base?', (value, [base = 2]) =>
    onNumbers('root', [value, base], (x, b) => (b === 2 ? Math.sqrt(x) : x ** (1 / b))),
  ),
}
