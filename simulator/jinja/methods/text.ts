import { characters, iterate, slice } from '../../values/containers'
import { checkTextLength, concrete, typeError, valueError } from '../../values/exceptions'
import { pad } from '../../values/format'
import { tuple } from '../../values/objects'
import { joinText, typeName } from '../../values/repr'
import { Tuple, Unknown, type Value } from '../../values/value'

import { asInteger, asText, plain, takes, type Callable, type Table } from '../signature'
import { Bytes, encodingNamed } from './bytes'

export function strip(text: string, unwanted: Value, left: boolean, right: boolean): string {
  if (unwanted === null) return left && right ? text.trim() : left ? text.trimStart() : text.trimEnd()
  const set = asText(unwanted)
  let [start, end] = [0, text.length]
  while (left && start < end && set.includes(text.charAt(start))) start++
  while (right && start < end && set.includes(text.charAt(end - 1))) end--
  return text.slice(start, end)
}

function separatorOf(value: Value): string {
  if (value === '') throw valueError('empty separator')
  return asText(value)
}

export function split(text: string, separator: Value, limit: number): string[] {
  if (separator === null) {
    const words = [...text.matchAll(/\S+/g)]
    const rest = limit < 0 ? undefined : words[limit]
    return rest ? [...words.slice(0, limit).map(([word]) => word), text.slice(rest.index)] : words.map(([word]) => word)
  }
  const mark = separatorOf(separator)
  const parts = text.split(mark)
  return limit < 0 || parts.length <= limit ? parts : [...parts.slice(0, limit), parts.slice(limit).join(mark)]
}

export const reverseText = (text: string): string => [...text].reverse().join('')

const splitFromRight = (text: string, separator: Value, limit: number): string[] =>
  split(reverseText(text), separator === null ? null : reverseText(asText(separator)), limit)
    .map(reverseText)
    .reverse()

export function splitLines(text: string, keepEnds = false): string[] {
  // eslint-disable-next-line no-control-regex -- Python breaks lines at these
  const pieces = text.split(/(\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029])/)
  if (pieces.at(-1) === '') pieces.pop()
  return pieces.flatMap((piece, index) => (index % 2 ? [] : piece + ((keepEnds && pieces[index + 1]) || '')))
}

export function replace(text: string, old: string, replacement: string, count: number): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old)
  checkTextLength(text.length + (parts.length - 1) * (replacement.length - old.length))
  if (count < 0 || count >= parts.length - 1) return parts.join(replacement)
  return parts.slice(0, count + 1).join(replacement) + old + parts.slice(count + 1).join(old)
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase()
const title = (text: string): string => text.replace(/[\p{Lu}\p{Ll}]+/gu, capitalize)
export const isLower = (text: string): boolean => text === text.toLowerCase() && text !== text.toUpperCase()
export const isUpper = (text: string): boolean => text === text.toUpperCase() && text !== text.toLowerCase()

export function center(text: string, width: number, fill = ' '): string {
  const room = width - characters(text).length
  const left = pad(text, { fill, align: '>', width: width - room + (room >> 1) + (room & width & 1) })
  return pad(left, { fill, align: '<', width })
}

function fillOf(value: Value): string {
  if (characters(asText(value)).length !== 1) throw typeError('The fill character must be exactly one character long')
  return asText(value)
}

const justify = (align: string): Callable<string> =>
  takes('width fillchar?', (text, [width, fill = ' ']) =>
    pad(text, { align, width: asInteger(width), fill: fillOf(fill) }),
  )

const affix = (name: 'startsWith' | 'endsWith'): Callable<string> =>
  takes('affix start? end?', (text, [wanted, start = null, end = null]) => {
    const part = start === null && end === null ? text : asText(slice(text, start, end, null))
    if (wanted instanceof Tuple) return wanted.some((choice) => part[name](asText(choice)))
    if (typeof wanted === 'string') return part[name](wanted)
    throw typeError(`${name.toLowerCase()} first arg must be str or a tuple of str, not ${typeName(concrete(wanted))}`)
  })

const finder = (name: 'indexOf' | 'lastIndexOf', mustFind: boolean): Callable<string> =>
  takes('sub start? end?', (text, [wanted, start = null, end = null]) => {
    const index = asText(slice(text, start, end, null))[name](asText(wanted))
    if (index < 0 && mustFind) throw valueError('substring not found')
    return index < 0 ? -1 : index + text.length - asText(slice(text, start, null, null)).length
  })

const partition = (name: 'indexOf' | 'lastIndexOf'): Callable<string> =>
  takes('sep', (text, [separator]) => {
    const mark = separatorOf(separator)
    const at = text[name](mark)
    if (at < 0) return tuple(name === 'indexOf' ? [text, '', ''] : ['', '', text])
    return tuple([text.slice(0, at), mark, text.slice(at + mark.length)])
  })

const matches = (pattern: RegExp): Callable<string> => plain((text) => pattern.test(text))

export const TEXT_METHODS: Table<string> = {
  lower: plain((text) => text.toLowerCase()),
  casefold: plain((text) => text.toUpperCase().toLowerCase()),
  upper: plain((text) => text.toUpperCase()),
  capitalize: plain(capitalize),
  title: plain(title),
  swapcase: plain((text) => text.replace(/./gsu, (one) => (isLower(one) ? one.toUpperCase() : one.toLowerCase()))),
  strip: takes('chars?', (text, [unwanted = null]) => strip(text, unwanted, true, true)),
  lstrip: takes('chars?', (text, [unwanted = null]) => strip(text, unwanted, true, false)),
  rstrip: takes('chars?', (text, [unwanted = null]) => strip(text, unwanted, false, true)),
  split: takes('sep? maxsplit?', (text, [mark = null, limit = -1]) => split(text, mark, asInteger(limit))),
  rsplit: takes('sep? maxsplit?', (text, [mark = null, limit = -1]) => splitFromRight(text, mark, asInteger(limit))),
  splitlines: takes('keepends?', (text, [keepEnds = false]) => splitLines(text, asInteger(keepEnds) !== 0)),
  partition: partition('indexOf'),
  rpartition: partition('lastIndexOf'),
  startswith: affix('startsWith'),
  endswith: affix('endsWith'),
  removeprefix: takes('prefix', (text, [part]) =>
    text.startsWith(asText(part)) ? text.replace(asText(part), '') : text,
  ),
  removesuffix: takes('suffix', (text, [part]) =>
    text.endsWith(asText(part)) ? text.slice(0, text.length - asText(part).length) : text,
  ),
  find: finder('indexOf', false),
  rfind: finder('lastIndexOf', false),
  index: finder('indexOf', true),
  rindex: finder('lastIndexOf', true),
  count: takes('sub start? end?', (text, [wanted, start = null, end = null]) => {
    const part = asText(slice(text, start, end, null))
    return wanted === '' ? part.length + 1 : part.split(asText(wanted)).length - 1
  }),
  replace: takes('old new count?', (text, [old, replacement, count = -1]) =>
    replace(text, asText(old), asText(replacement), asInteger(count)),
  ),
  join: takes('iterable', (text, [items]) => {
    const show = ([index, item]: [number, Value]): string => {
      if (typeof item === 'string') return item
      if (item instanceof Unknown) throw item
      throw typeError(`sequence item ${index}: expected str instance, ${typeName(item)} found`)
    }
    return joinText(iterate(items).entries(), show, text)
  }),
  center: takes('width fillchar?', (text, [width, fill = ' ']) => center(text, asInteger(width), fillOf(fill))),
  ljust: justify('<'),
  rjust: justify('>'),
  zfill: takes('width', (text, [width]) => {
    const sign = /^[-+]/.exec(text)?.[0] ?? ''
    return pad(text.slice(sign.length), { fill: '0', align: '=', width: asInteger(width) }, sign)
  }),
  expandtabs: takes('tabsize?', (text, [tabSize = 8]) => {
    const size = asInteger(tabSize)
    return text.replace(/(?<![^\t\n\r])([^\t\n\r]*)\t/g, (_, cell: string) =>
      pad(cell, { fill: ' ', align: '<', width: size > 0 ? cell.length + size - (cell.length % size) : 0 }),
    )
  }),
  isdigit: matches(/^\p{Nd}+$/u),
  isdecimal: matches(/^\p{Nd}+$/u),
  isnumeric: matches(/^\p{N}+$/u),
  isalpha: matches(/^\p{L}+$/u),
  isalnum: matches(/^[\p{L}\p{N}]+$/u),
  isascii: matches(/^\p{ASCII}*$/u),
  isspace: matches(/^\s+$/),
  isidentifier: matches(/^[\p{L}_][\p{L}\p{N}_]*$/u),
  isprintable: matches(/^(?: |[^\p{C}\p{Z}])*$/u),
  islower: plain(isLower),
  isupper: plain(isUpper),
  istitle: plain((text) => text === title(text) && text !== text.toLowerCase()),
  encode: takes('encoding? errors?', (text, [encoding = 'utf-8'], { dialect }) =>
    dialect.python2 ? text : new Bytes(Buffer.from(text, encodingNamed(encoding))),
  ),
}

export const PYTHON2_TEXT_METHODS: Table<string> = { decode: takes('encoding? errors?', (text) => text) }
