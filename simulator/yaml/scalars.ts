import { PyFloat, type Value } from '../values/value'

// PyYAML's reading of YAML 1.1: `y` and `1e3` are text, `010` is 8 and `1:30` is 90.
const INT = /^[-+]?(?:0b[01_]+|0[0-7_]*|0x[0-9a-fA-F_]+|[1-9][0-9_]*(?::[0-5]?[0-9])*)$/
const FLOAT =
  /^(?:(?:[-+]?[0-9][0-9_]*\.|\.[0-9])[0-9_]*(?:[eE][-+][0-9]+)?|[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])+\.[0-9_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/
const TIMESTAMP =
  /^(?:\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?)$/

const spellings = (words: string[], value: Value): [string, Value][] =>
  words.flatMap((word) => [word, word.toUpperCase(), word.replace(/./, (c) => c.toUpperCase())]).map((w) => [w, value])

const WORDS = new Map([
  ...spellings(['yes', 'true', 'on'], true),
  ...spellings(['no', 'false', 'off'], false),
  ...spellings(['null', '~', ''], null),
])

/** The value of an unquoted scalar. A date stays text. */
export function readPlain(text: string): Value {
  if (text.length <= 5 && WORDS.has(text)) return WORDS.get(text)!
  if (text.charCodeAt(0) > 57) return text
  return INT.test(text) ? readInt(text) : FLOAT.test(text) ? readFloat(text) : text
}

/** The value of an unquoted scalar in a file that is all JSON, where `1e3` is a number. */
export const readJsonPlain = (text: string): Value =>
  /^-?\d+[.eE]/.test(text) ? new PyFloat(Number(text)) : readPlain(text)

/** Whether PyYAML would read the text, unquoted, as that same text. */
export const staysText = (text: string): boolean =>
  typeof readPlain(text) === 'string' && !TIMESTAMP.test(text) && text !== '<<' && text !== '='

function readInt(text: string): Value {
  const digits = text.replace(/^[-+]|_/g, '')
  if (/^0[bx]$/.test(digits)) return text
  const size = digits.split(':').reduce((sum, part) => {
    const octal = !digits.includes(':') && /^0\d/.test(part)
    return sum * 60n + BigInt(octal ? `0o${part}` : part)
  }, 0n)
  const value = text.startsWith('-') ? -size : size
  return size <= Number.MAX_SAFE_INTEGER ? Number(value) : value
}

function readFloat(text: string): PyFloat {
  const digits = text.replace(/^[-+]|_/g, '').toLowerCase()
  const size = digits === '.inf' ? Infinity : digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0)
  return new PyFloat(text.startsWith('-') ? -size : size)
}

/** The value of a scalar under one of YAML's own tags, or undefined where the tag is unknown or does not fit. */
export function readTagged(tag: string, text: string): Value | undefined {
  switch (tag) {
    case '!!str':
    case '!!python/unicode':
    case '!!timestamp':
      return text
    case '!':
      return readPlain(text)
    case '!!null':
      return null
    case '!!bool':
      return WORDS.get(text.toLowerCase()) ?? undefined
    case '!!int':
      return INT.test(text) ? readInt(text) : undefined
    case '!!float':
      return FLOAT.test(text) || /^[-+]?\d+(e[-+]?\d+)?$/i.test(text) ? readFloat(text) : undefined
    case '!!binary':
      return Buffer.from(text, 'base64').toString()
  }
  return undefined
}
