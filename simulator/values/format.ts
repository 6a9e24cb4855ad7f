import { isMapping } from './compare'
import { characters, entry } from './containers'
import { checkTextLength, concrete, indexError, keyError, typeError, valueError } from './exceptions'
import { fixed, floatRepr, isInteger, isNumeric, magnitude, padExponent, toNumber, type Numeric } from './numbers'
import { repr, str, typeName } from './repr'
import { PyFloat, Tuple, Undefined, type Value } from './value'

interface Layout {
  readonly fill: string
  readonly align: string
  readonly width: number
  /** What a number that is not negative starts with. */
  readonly sign?: string
  readonly alternate?: boolean
  readonly grouping?: string
  readonly precision?: number
}

export function pad(text: string, { fill, align, width }: Layout, prefix = ''): string {
  checkTextLength(width)
  const room = Math.max(0, width - characters(text).length - prefix.length)
  if (align === '=') return prefix + fill.repeat(room) + text
  const left = align === '<' ? 0 : align === '>' ? room : room >> 1
  return fill.repeat(left) + prefix + text + fill.repeat(room - left)
}

function floatDigits(size: number, type: string, precision: number | undefined): string {
  if (!Number.isFinite(size) || (type === '' && precision === undefined)) return floatRepr(size)
  const digits = Math.min(precision ?? 6, 99)
  if (type === 'f') return fixed(size, digits)
  if (type === '%') return `${fixed(size * 100, digits)}%`
  if (type === 'e') return padExponent(size.toExponential(digits))
  const significant = Math.max(digits, 1)
  const scientific = size.toExponential(significant - 1)
  const exponent = Number(scientific.split('e')[1])
  const text = exponent < -4 || exponent >= significant ? scientific : fixed(size, significant - 1 - exponent)
  const short = padExponent(text.replace(/(\.\d*?)0*(?=e|$)/, '$1').replace(/\.(?=e|$)/, ''))
  return type === '' && /^\d+$/.test(short) ? `${short}.0` : short
}

const BASES: Readonly<Record<string, number>> = { d: 10, x: 16, o: 8, b: 2 }

function formatNumber(value: Numeric, type: string, layout: Layout): string {
  const number = magnitude(value)
  const kind = type.toLowerCase()
  const base = BASES[kind]
  if (base && !Number.isFinite(toNumber(value)) && value instanceof PyFloat)
    throw valueError(`cannot convert float ${floatRepr(value.value)} to integer`)
  checkTextLength(layout.precision ?? 0)
  const signed = base ? BigInt(typeof number === 'number' ? Math.trunc(number) : number) : Number(number)
  const negative = signed < 0 || Object.is(signed, -0)
  let digits =
    typeof signed === 'bigint'
      ? (negative ? -signed : signed).toString(base).padStart(layout.precision ?? 0, '0')
      : floatDigits(Math.abs(signed), kind, layout.precision)
  const { grouping } = layout

  const prefix = (negative ? '-' : (layout.sign ?? '')) + (layout.alternate && base && base !== 10 ? `0${type}` : '')
  if (grouping) {
    // Zeros that fill the width are grouped too.
    const room =
      layout.fill === '0' && layout.align === '=' ? layout.width - prefix.length - digits.replace(/^\d+/, '').length : 0
    digits = digits.replace(/^\d+/, (whole) =>
      whole.padStart(Math.min(1000, room - Math.floor((room - 1) / 4)), '0').replace(/\B(?=(\d{3})+$)/g, grouping),
    )
  }
  return pad(kind === type ? digits : digits.toUpperCase(), layout, prefix)
}

function percentField(value: Value, type: string, layout: Layout): string {
  if ('srac'.includes(type)) {
    const isCode = type === 'c' && typeof value === 'number' && value >= 0 && value < 0x110000
    if (type === 'c' && !isCode && !(typeof concrete(value) === 'string' && str(value).length === 1))
      throw typeError('%c requires int or char')
    const text = isCode ? String.fromCodePoint(value) : 'ra'.includes(type) ? repr(value) : str(value)
    return pad(text.slice(0, layout.precision), { ...layout, fill: ' ', align: layout.align === '<' ? '<' : '>' })
  }
  const name = typeName(concrete(value))
  if ('xXo'.includes(type) && !isInteger(value)) throw typeError(`%${type} format: an integer is required, not ${name}`)
  const decimal = 'diu'.includes(type)
  if (isNumeric(value)) return formatNumber(value, decimal ? 'd' : type, layout)
  throw typeError(decimal ? `%${type} format: a number is required, not ${name}` : `must be real number, not ${name}`)
}

const PERCENT = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d+)?(?:\.(\*|\d*))?[hlL]?([^]?)/g
type Groups = (string | undefined)[]

/** Python's `text % operand`. */
export function percentFormat(text: string, operand: Value): string {
  const pending = operand instanceof Tuple ? [...operand] : [operand]
  const take = (): Value => {
    if (pending.length === 0) throw typeError('not enough arguments for format string')
    return pending.shift() ?? null
  }
  const named = (key: string): Value => {
    if (!isMapping(operand)) throw typeError(`format requires a mapping`)
    const value = entry(operand, key)
    if (value === undefined) throw keyError(repr(key))
    return value
  }
  const count = (written: string): number => Number(written === '*' ? take() : written) || 0

  const result = text.replace(PERCENT, (whole: string, ...groups: Groups) => {
    const [key, flags = '', width = '', precision, type, offset] = groups
    if (whole === '%%') return '%'
    if (!type) throw valueError('incomplete format')
    const align = flags.includes('-') ? '<' : flags.includes('0') ? '=' : '>'
    const layout = {
      align,
      fill: align === '=' ? '0' : ' ',
      width: count(width),
      precision: precision === undefined ? undefined : count(precision),
      sign: ['+', ' '].find((mark) => flags.includes(mark)),
      alternate: flags.includes('#'),
    }
    const value = key === undefined ? take() : named(key)
    if ('sracdiuxXoeEfFgG'.includes(type)) return percentField(value, type, layout)
    const [code, index] = [type.charCodeAt(0).toString(16), Number(offset) + whole.length - 1]
    throw valueError(`unsupported format character '${type}' (0x${code}) at index ${index}`)
  })
  // Python takes anything with __getitem__, but for a tuple or text, as a mapping that need not be used up.
  const subscriptable = isMapping(operand) || typeName(operand) === 'list' || operand instanceof Undefined
  if (pending.length === 0 || subscriptable) return result
  // An unknown operand may be a mapping or an empty tuple.
  concrete(operand)
  throw typeError('not all arguments converted during string formatting')
}

const SPECIFICATION = /^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([a-zA-Z%])?$/su

/** Python's `format(value, specification)`. */
function formatValue(value: Value, specification: string): string {
  if (specification === '') return str(value)
  const name = typeName(concrete(value))
  if (typeof value !== 'string' && !isNumeric(value))
    throw typeError(`unsupported format string passed to ${name}.__format__`)
  const found = SPECIFICATION.exec(specification)
  if (!found) throw valueError('Invalid format specifier')
  const [, fill, align, sign, alternate, zero, width, grouping, precision, type = ''] = found
  const allowed = typeof value === 'string' ? 's' : isInteger(value) ? 'dnxXobeEfFgG%' : 'neEfFgG%'
  if (!allowed.includes(type)) throw valueError(`Unknown format code '${type}' for object of type '${name}'`)
  const layout = {
    fill: fill ?? (zero ? '0' : ' '),
    align: align ?? (typeof value === 'string' ? '<' : zero ? '=' : '>'),
    width: Number(width ?? 0),
    sign: sign === '-' ? '' : sign,
    alternate: alternate !== undefined,
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
  }
  if (typeof value === 'string') return pad(value.slice(0, layout.precision), layout)
  return formatNumber(value, isInteger(value) && 'n'.includes(type) ? 'd' : type, layout)
}

const FIELD = /\{\{|\}\}|\{([^{}!:.[]*)([^{}!:]*)(?:!([rsa]))?(?::((?:[^{}]|\{[^{}]*\})*))?\}|[{}]/g

/** Python's `text.format(*args, **keywords)`. `member` follows each `.name` and `[key]` of a field. */
export function braceFormat(
  text: string,
  args: readonly Value[],
  keywords: ReadonlyMap<string, Value>,
  member: (owner: Value, key: Value) => Value,
): string {
  let automatic = 0
  const argument = (name: string): Value => {
    const index = name === '' ? automatic++ : /^\d+$/.test(name) ? Number(name) : undefined
    const value = index === undefined ? keywords.get(name) : args[index]
    if (value !== undefined) return value
    if (index === undefined) throw keyError(repr(name))
    throw indexError(`Replacement index ${index} out of range for positional args tuple`)
  }
  const expand = (source: string): string =>
    source.replace(FIELD, (whole: string, ...[name, path = '', conversion, specification = '']: Groups) => {
      if (whole.length === 1) throw valueError(`Single '${whole}' encountered in format string`)
      if (name === undefined) return whole.charAt(0)
      let value = argument(name)
      for (const [key] of path.matchAll(/[^.[\]]+/g)) value = member(value, /^\d+$/.test(key) ? Number(key) : key)
      if (conversion) value = conversion === 's' ? str(value) : repr(value)
      return formatValue(value, expand(specification))
    })
  return expand(text)
}
