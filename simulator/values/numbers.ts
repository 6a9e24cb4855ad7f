import { PyFloat, type Value } from './value'

export type Integer = number | bigint
export type Numeric = Integer | boolean | PyFloat

export const isInteger = (value: Value | undefined): value is Integer | boolean =>
  typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint'

export const isNumeric = (value: Value | undefined): value is Numeric => isInteger(value) || value instanceof PyFloat

/** As JavaScript compares it. */
export const magnitude = (value: Numeric): Integer =>
  value instanceof PyFloat ? value.value : typeof value === 'boolean' ? Number(value) : value

export const toNumber = (value: Numeric): number => Number(magnitude(value))

/** An int in its one form: a number wherever that is exact. */
export const narrow = (value: bigint): Integer => (Number.isSafeInteger(Number(value)) ? Number(value) : value)

export const truncate = (value: number): Integer => narrow(BigInt(Math.trunc(value)))

const PREFIX_BASES: Readonly<Record<string, number>> = { '0x': 16, '0o': 8, '0b': 2 }

/** Python's `int(text, base)`. */
export function parseInteger(text: string, base = 10): Integer | undefined {
  if (base === 10 && /^\d{1,15}$/.test(text)) return Number(text)
  const [, sign, body] = /^([+-]?)([a-z\d]+(?:_[a-z\d]+)*)$/.exec(text.trim().toLowerCase()) ?? []
  if (body === undefined || body.length > 20_000) return undefined
  let digits = body.replaceAll('_', '')
  const prefixed = PREFIX_BASES[digits.slice(0, 2)]
  if (prefixed && (base === 0 || base === prefixed)) [base, digits] = [prefixed, digits.slice(2)]
  else if (base === 0 && /^0+[1-9]/.test(digits)) return undefined
  base ||= 10
  if (digits === '' || base < 2 || base > 36) return undefined
  let total = 0n
  for (const character of digits) {
    const digit = parseInt(character, base)
    if (Number.isNaN(digit)) return undefined
    total = total * BigInt(base) + BigInt(digit)
  }
  return narrow(sign === '-' ? -total : total)
}

/** Python's `float(text)`. */
export function parseFloating(text: string): number | undefined {
  const bare = text
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, '')
  if (/^[+-]?inf(inity)?$/.test(bare)) return bare.startsWith('-') ? -Infinity : Infinity
  if (/^[+-]?nan$/.test(bare)) return NaN
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(bare) ? Number(bare) : undefined
}

export const padExponent = (text: string): string => text.replace(/e([+-])(\d)$/, 'e$10$2')

export function floatRepr(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf'
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0'
  const size = Math.abs(value)
  if (size >= 1e16 || size < 1e-4) return padExponent(value.toExponential())
  return Number.isInteger(value) ? `${value}.0` : String(value)
}

/** Like `toFixed`, but an exact half goes to the even digit, as in Python. */
export function fixed(value: number, digits: number): string {
  const places = Math.min(digits, 99)
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}${places ? '.' : ''}${'0'.repeat(places)}`
  const exact = value.toFixed(100)
  const cut = exact.indexOf('.') + 1 + places
  const kept = exact.slice(0, cut).replace(/\.$/, '')
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept) ? kept : value.toFixed(places)
}
