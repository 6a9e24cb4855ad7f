import { checkNesting, checkTextLength, concrete } from './exceptions'
import { floatRepr } from './numbers'
import { DictView, PySet } from './objects'
import {
  LaxUndefined,
  LazyMapping,
  PyFloat,
  PyObject,
  Tuple,
  Undefined,
  Unknown,
  UnsafeText,
  type Value,
} from './value'

export interface ReprStyle {
  /** Text is `u'...'`, and a float prints with 12 digits. */
  readonly python2?: boolean
  /** Stands for an Unknown. Without it the Unknown is thrown. */
  readonly unknown?: string
}

export function typeName(value: Value): string {
  if (value === null) return 'NoneType'
  if (typeof value === 'string') return 'str'
  if (typeof value === 'boolean') return 'bool'
  if (typeof value !== 'object') return 'int'
  if (Array.isArray(value)) return value instanceof Tuple ? 'tuple' : 'list'
  if (value instanceof Map) return 'dict'
  if (value instanceof PyFloat) return 'float'
  if (value instanceof Undefined) return value instanceof LaxUndefined ? 'Undefined' : 'AnsibleUndefined'
  return value instanceof Unknown ? 'unknown' : value.typeName
}

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' }

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8]
  return ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(width, '0')}`
}

function quote(text: string, python2 = false): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'"
  const body = text.replace(/[^ -&(-[\]-~]/gu, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : "'"
    return python2 || /[\\\p{C}\p{Z}]/u.test(character) ? escapeCharacter(character) : character
  })
  return `${python2 ? 'u' : ''}${mark}${body}${mark}`
}

export function repr(value: Value, style: ReprStyle = {}, depth = 0): string {
  if (typeof value === 'string') return quote(value, style.python2)
  if (value === null) return 'None'
  if (typeof value === 'boolean') return value ? 'True' : 'False'
  if (typeof value !== 'object') return String(value)
  if (value instanceof PyFloat) return floatRepr(value.value)
  if (value instanceof Undefined) return style.python2 ? 'Undefined' : typeName(value)
  if (value instanceof Unknown) return style.unknown ?? concrete(value)
  if (value instanceof UnsafeText) return quote(value.text, style.python2)

  checkNesting(depth)
  const show = (item: Value): string => repr(item, style, depth + 1)
  if (value instanceof Tuple) return `(${joinText(value, show)}${value.length === 1 ? ',' : ''})`
  if (Array.isArray(value)) return `[${joinText(value, show)}]`
  if (value instanceof Map) return `{${joinText(value, ([key, item]) => `${show(key)}: ${show(item)}`)}}`
  if (value instanceof LazyMapping)
    return `{${joinText(value.keys(), (key) => `${show(key)}: ${show(value.get(key) ?? null)}`)}}`
  if (value instanceof DictView) return `${value.typeName}(${show(value.items)})`
  if (value instanceof PySet) {
    if (style.python2) return `set(${show(value.items)})`
    return value.items.length > 0 ? `{${joinText(value.items, show)}}` : 'set()'
  }
  return value.repr?.() ?? `<${value.typeName} object>`
}

/** Joins, and stops as soon as the text is past the limit. */
export function joinText<T>(items: Iterable<T>, show: (item: T) => string, separator = ', '): string {
  let text: string | undefined
  for (const item of items) {
    text = text === undefined ? show(item) : text + separator + show(item)
    checkTextLength(text.length)
  }
  return text ?? ''
}

export function str(value: Value, style?: ReprStyle): string {
  if (typeof value === 'string') return value
  if (value instanceof LaxUndefined) return ''
  if (value instanceof Undefined) concrete(value)
  if (style?.python2 && value instanceof PyFloat) return floatRepr(Number(value.value.toPrecision(12)))
  return value instanceof PyObject && value.str ? value.str() : repr(value, style)
}
