// Values as they cross to and from Python. shim/phasecast/wire.py is the other side.
import { LazyMapping, makeSet, narrow, PyCollection, PyFloat, PyIterator, PyObject, PySet, pyStr } from '../values'
import { floatRepr, Tuple, tuple, Undefined, Unknown, UnsafeText, type Dict, type Value } from '../values'
import { VaultText } from '../yaml'
import { Layers, PythonObject } from './objects'

/** A container whose text is longer goes by number, which keeps the keys of remembered calls short. */
const SHARED_LENGTH = 600

/** What Python sends: a scalar, or a list that starts with its kind. */
export type Packed = null | boolean | number | string | [string, ...Packed[]]

const tagged = (kind: string, ...parts: (string | number)[]): string => `{"$":["${kind}",${parts.join(',')}]}`

/** The text of containers that have been sent before. Values never change, so each is written once. */
export class SharedTexts {
  readonly texts: string[] = []
  readonly ofValue = new WeakMap<object, string>()
  size = 0
  private readonly references = new Map<string, string>()

  reference(text: string): string {
    let reference = this.references.get(text)
    if (reference === undefined) {
      reference = tagged('shared', this.texts.push(text) - 1)
      this.references.set(text, reference)
      this.size += text.length
    }
    return reference
  }
}

/** One call's side of the wire. Handles are numbered in the order met, so equal calls have equal text. */
export class Wire {
  private readonly handles: PyObject[] = []
  /** Counts what makes a text good for this call alone. */
  private fleeting = 0

  constructor(private readonly shared: SharedTexts) {}

  encode(value: Value): string {
    if (typeof value === 'string') return JSON.stringify(value)
    if (typeof value !== 'object' || value === null) return String(value)
    if (!Array.isArray(value) && !(value instanceof Map)) return this.encodeObject(value)
    const known = this.shared.ofValue.get(value)
    if (known !== undefined) return known
    const before = this.fleeting
    let text = value instanceof Map ? this.encodeDict(value) : this.encodeList(value)
    if (value instanceof Tuple) text = tagged('tuple', text)
    if (this.fleeting === before && text.length > SHARED_LENGTH) {
      text = this.shared.reference(text)
      this.shared.ofValue.set(value, text)
    }
    return text
  }

  encodeList(items: readonly Value[]): string {
    return `[${items.map((item) => this.encode(item)).join(',')}]`
  }

  mapping(handle: Packed | undefined): LazyMapping {
    return this.handles[handle as number] as LazyMapping
  }

  decode(packed: Packed): Value {
    if (!Array.isArray(packed)) return packed
    const [kind, first] = packed
    if (kind === 'handle') return this.handles[first as number] ?? null
    const items = packed.slice(1).map((item) => this.decode(item))
    switch (kind) {
      case 'list':
        return items
      case 'dict': {
        const entries: Dict = new Map()
        for (let index = 0; index < items.length; index += 2) entries.set(items[index]!, items[index + 1]!)
        return entries
      }
      case 'layers':
        return items.length === 1 ? items[0]! : new Layers(items as (Dict | LazyMapping)[])
      case 'tuple':
        return tuple(items)
      case 'set':
        return makeSet(items)
      case 'int':
        return narrow(BigInt(first as string))
      case 'float':
        return new PyFloat(Number(first))
      case 'undefined':
        return new Undefined(String(first))
      case 'unknown':
        return new Unknown(String(first))
      default:
        return items[1] instanceof Unknown ? items[1] : new PythonObject(String(first), String(items[1]))
    }
  }

  private encodeDict(entries: Dict): string {
    const parts: string[] = []
    for (const [key, item] of entries) {
      if (typeof key !== 'string' || key === '$') return tagged('pairs', this.encodeList([...entries]))
      parts.push(`${JSON.stringify(key)}:${this.encode(item)}`)
    }
    return `{${parts.join(',')}}`
  }

  private encodeObject(value: PyFloat | Undefined | Unknown | PyObject): string {
    if (value instanceof LazyMapping)
      return tagged(value.typeName === 'HostVars' ? 'hostvars' : 'lazy', this.handleOf(value))
    if (value instanceof PyFloat) {
      return Number.isFinite(value.value) ? floatRepr(value.value) : tagged('float', `"${value.value}"`)
    }
    if (value instanceof Unknown) return tagged('unknown', JSON.stringify(value.reason))
    if (value instanceof Undefined) return tagged('undefined', JSON.stringify(value.message))
    if (value instanceof UnsafeText) return this.encode(value.text)
    if (value instanceof PySet) return tagged('set', this.encodeList(value.items))
    if (value instanceof PyCollection) return this.encodeList(value.items)
    this.fleeting++
    if (value instanceof VaultText) return this.encode(value.reveal())
    if (value instanceof PyIterator) return tagged('generator', this.encodeList(value.iterate()))
    return tagged('opaque', this.handleOf(value), JSON.stringify(pyStr(value)))
  }

  private handleOf(value: PyObject): number {
    this.fleeting++
    return this.handles.push(value) - 1
  }
}
