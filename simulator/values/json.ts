import { AnsibleError } from '../base/errors'
import { isMapping, sorted, toDict } from './compare'
import { checkNesting, checkTextLength, concrete, typeError } from './exceptions'
import { floatRepr, narrow } from './numbers'
import { PyCollection } from './objects'
import { joinText, str, typeName } from './repr'
import { PyFloat, PyObject, Undefined, Unknown, UnsafeText, type Dict, type Value } from './value'

// eslint-disable-next-line no-control-regex -- JSON forbids them in text
const TEXT = /"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\x00-\x1f]*)*"/y
const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y
const WORDS: readonly (readonly [string, Value])[] = [
  ['true', true],
  ['false', false],
  ['null', null],
  ['NaN', new PyFloat(NaN)],
  ['Infinity', new PyFloat(Infinity)],
  ['-Infinity', new PyFloat(-Infinity)],
]

/** `JSON.parse` will not do: it takes 1.0 for 1, rounds long ints and moves keys that look like numbers. */
class JsonReader {
  private at = 0
  constructor(private readonly source: string) {}

  document(): Value {
    const value = this.value(0)
    if (this.peek() !== undefined) this.fail('Extra data')
    return value
  }

  private value(depth: number): Value {
    checkNesting(depth)
    if (this.peek() === '"') return this.text()
    if (this.accept('[')) {
      const list: Value[] = []
      this.until(']', () => list.push(this.value(depth + 1)))
      return list
    }
    if (this.accept('{')) {
      const entries: Dict = new Map()
      this.until('}', () => {
        if (this.peek() !== '"') this.fail('Expecting property name enclosed in double quotes')
        const key = this.text()
        if (!this.accept(':')) this.fail("Expecting ':' delimiter")
        entries.set(key, this.value(depth + 1))
      })
      return entries
    }
    const number = this.match(NUMBER)
    if (number) return number[1] || number[2] ? new PyFloat(Number(number[0])) : narrow(BigInt(number[0]))
    const [word, value] = WORDS.find(([name]) => this.source.startsWith(name, this.at)) ?? this.fail('Expecting value')
    this.at += word.length
    return value
  }

  private until(end: string, readItem: () => void): void {
    if (this.accept(end)) return
    do readItem()
    while (this.accept(','))
    if (!this.accept(end)) this.fail("Expecting ',' delimiter")
  }

  private text(): string {
    const [quoted] = this.match(TEXT) ?? this.fail('Unterminated string starting at')
    return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1)
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.source)
    if (found) this.at = pattern.lastIndex
    return found
  }

  private peek(): string | undefined {
    let next = this.source[this.at]
    while (next === ' ' || next === '\n' || next === '\r' || next === '\t') next = this.source[++this.at]
    return next
  }

  private accept(mark: string): boolean {
    return this.peek() === mark && ++this.at > 0
  }

  private fail(problem: string): never {
    const lines = this.source.slice(0, this.at).split('\n')
    const place = `line ${lines.length} column ${(lines.at(-1)?.length ?? 0) + 1} (char ${this.at})`
    throw new AnsibleError(`${problem}: ${place}`, 'JSONDecodeError')
  }
}

/** Python's `json.loads`. Throws AnsibleError. */
export const parseJson = (text: string): Value => new JsonReader(text).document()

export interface JsonOptions {
  readonly indent?: number | string
  readonly sortKeys?: boolean
  /** Between items, and between a key and its value. */
  readonly separators?: readonly [string, string]
  /** True unless told otherwise, as in Python. */
  readonly ensureAscii?: boolean
  /** The text that stands for an Unknown. Without it the Unknown is thrown. */
  readonly unknown?: string
}

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Python's `json.dumps`, with Ansible's encoder. */
export function toJson(root: Value, options: JsonOptions = {}): string {
  const { indent, sortKeys, ensureAscii = true } = options
  if (typeof indent === 'number') checkTextLength(indent * 1000)
  const step = typeof indent === 'number' ? ' '.repeat(Math.max(indent, 0)) : indent
  const [comma, colon] = options.separators ?? [step === undefined ? ', ' : ',', ': ']

  const quote = (text: string): string =>
    ensureAscii ? JSON.stringify(text).replace(/[\x7f-\uffff]/g, escapeUnit) : JSON.stringify(text)

  function block<T>(marks: string, items: readonly T[], depth: number, show: (item: T) => string): string {
    if (items.length === 0) return marks
    const margin = (level: number): string => (step === undefined ? '' : `\n${step.repeat(level)}`)
    return marks[0] + margin(depth + 1) + joinText(items, show, comma + margin(depth + 1)) + margin(depth) + marks[1]
  }

  function writeKey(key: Value): string {
    if (Array.isArray(key)) throw typeError('keys must be str, int, float, bool or None, not tuple')
    return quote(typeof key === 'string' ? key : write(key, 0))
  }

  function write(value: Value, depth: number): string {
    if (typeof value === 'string') return quote(value)
    if (typeof value !== 'object' || value === null) return String(value)
    if (value instanceof PyFloat) return Number.isFinite(value.value) ? floatRepr(value.value) : String(value.value)
    checkNesting(depth)
    if (Array.isArray(value)) return block('[]', value, depth, (item) => write(item, depth + 1))
    if (isMapping(value)) {
      const entries = toDict(value)
      const keys = sortKeys ? sorted([...entries.keys()]) : [...entries.keys()]
      return block('{}', keys, depth, (key) => writeKey(key) + colon + write(entries.get(key) ?? null, depth + 1))
    }
    if (value instanceof Unknown && options.unknown) return quote(options.unknown)
    if (value instanceof UnsafeText) return quote(value.text)
    if (value instanceof PyObject && /^date(time)?$/.test(value.typeName)) return quote(str(value).replace(' ', 'T'))
    throw typeError(`Object of type ${typeName(concrete(value))} is not JSON serializable`)
  }

  return write(root, 0)
}

/** From plain data. A whole number becomes an int, and a property that is undefined is left out. */
export function fromJs(data: unknown): Value {
  if (data === undefined || data === null) return null
  if (typeof data === 'number') return Number.isInteger(data) ? data : new PyFloat(data)
  if (typeof data !== 'object') return data as Value
  if (Array.isArray(data)) return data.map(fromJs)
  if ([Map, PyFloat, Unknown, Undefined, PyObject].some((type) => data instanceof type)) return data as Value
  const entries: Dict = new Map()
  for (const [key, item] of Object.entries(data)) if (item !== undefined) entries.set(key, fromJs(item))
  return entries
}

export const UNKNOWN_TEXT = '<unknown>'

/** To data that `JSON.stringify` takes. */
export function toJs(value: Value): unknown {
  if (typeof value === 'bigint') return Number(value)
  if (typeof value !== 'object' || value === null) return value
  if (value instanceof PyFloat) return value.value
  if (Array.isArray(value)) return value.map(toJs)
  if (value instanceof PyCollection) return value.items.map(toJs)
  if (isMapping(value))
    return Object.fromEntries([...toDict(value)].map(([key, item]) => [String(toJs(key)), toJs(item)]))
  return value instanceof Undefined ? null : str(value, { unknown: UNKNOWN_TEXT })
}
