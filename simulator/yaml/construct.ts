import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type AliasEvent,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml'
import { InputError, LimitError } from '../base/errors'
import { isDict, UnsafeText, type Dict, type Value } from '../values/value'
import { parse, SyntaxFault, type Parsed } from './events'
import { setLayout, type Entry } from './places'
import { readJsonPlain, readPlain, readTagged } from './scalars'
import type { Source } from './source'
import { VaultText, type Vault } from './vault'

const MAX_ALIASED_VALUES = 1_000_000
/** A long text counts as several values, since it costs as much to go through. */
const CHARACTERS_A_VALUE = 30
const COLLECTION_TAGS = new Set(['!', '!!map', '!!seq', '!!set', '!!omap', '!!pairs', '!!python/dict', '!unsafe'])
const CLOSING_BRACKET = /(?:[\s,:]|#.*$)*[\]}]/my
const EMPTY_VALUE = /[ \t]*:|(?:\s|#.*$)*-(?=\s|$)/my

type NodeEvent = ScalarEvent | MappingEvent | SequenceEvent

/** Builds Python's values from the parser's events, as Ansible's constructor does, and notes where each is written. */
export class Constructor {
  private readonly parsed: Parsed
  private readonly anchors = new Map<string, { readonly value: Value; readonly size: number }>()
  private next = 0
  /** How many values have been made, and how many of those an alias stands for. */
  private size = 0
  private aliased = 0
  /** Where the node that was read last starts and ends. */
  private start = 0
  private end = 0

  constructor(
    private readonly source: Source,
    private readonly vault: Vault,
    private readonly json = false,
  ) {
    this.parsed = parse(source)
  }

  *documents(single: boolean): Generator<Value> {
    while (this.next < this.parsed.events.length) {
      if (single && this.next > 0) {
        const marker = this.end + Math.max(0, this.parsed.text.slice(this.end).search(/^---/m))
        throw new SyntaxFault(
          'a second document starts here, and Ansible reads only files with one',
          this.parsed.original(marker),
        )
      }
      this.anchors.clear()
      this.next++
      yield this.node()
      this.next++
    }
  }

  private node(): Value {
    const event = this.parsed.events[this.next++] as NodeEvent | AliasEvent
    if (event.type === EVENT_ID.ALIAS) return this.alias(event)
    const sizeBefore = this.size++
    const tag = event.tagStart < 0 ? undefined : this.parsed.text.slice(event.tagStart, event.tagEnd)
    const value = event.type === EVENT_ID.SCALAR ? this.scalar(event, tag) : this.collection(event, tag)
    if (event.anchorStart >= 0) {
      const name = this.parsed.text.slice(event.anchorStart, event.anchorEnd)
      if (/[^\w-]/.test(name)) throw this.fault('the name of an anchor has only letters, digits, "_" and "-"')
      if (this.anchors.has(name)) throw this.error(`The anchor &${name} is defined twice.`)
      this.anchors.set(name, { value, size: this.size - sizeBefore })
    }
    return value
  }

  private alias(event: AliasEvent): Value {
    const name = this.parsed.text.slice(event.anchorStart, event.anchorEnd)
    const anchor = this.anchors.get(name)
    this.start = event.anchorStart - 1
    this.end = event.anchorEnd
    if (!anchor) throw this.fault('no anchor before this alias has its name')
    this.size += anchor.size
    this.aliased += anchor.size
    if (this.aliased <= MAX_ALIASED_VALUES) return anchor.value
    throw this.error('The aliases in this file stand for more than 1,000,000 values.', LimitError)
  }

  private scalar(event: ScalarEvent, tag: string | undefined): Value {
    const { text: whole } = this.parsed
    let text = getScalarValue(whole, event)
    this.size += Math.floor(text.length / CHARACTERS_A_VALUE)
    const plain = event.style === SCALAR_STYLE.PLAIN
    if (event.valueStart < 0) {
      const propertiesEnd = Math.max(event.tagEnd, event.anchorEnd)
      this.end = propertiesEnd < 0 ? this.after(EMPTY_VALUE) : propertiesEnd
      this.start = startOf(event, this.end)
    } else if (event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK) {
      const header = this.end + whole.slice(this.end, event.valueStart).search(/[|>]/)
      this.start = startOf(event, header)
      this.end = header + whole.slice(header, event.valueEnd).trimEnd().length
      // PyYAML adds no line end to a block that ends the file without one.
      const unended = event.valueEnd === whole.length && !/[\r\n]$/.test(whole)
      if (unended && event.chomping !== CHOMPING_MODE.STRIP) text = text.replace(/\n$/, '')
    } else {
      this.start = startOf(event, event.valueStart - (plain ? 0 : 1))
      this.end = event.valueEnd + (plain ? 0 : 1)
    }

    if (tag === undefined) return !plain ? text : this.json ? readJsonPlain(text) : readPlain(text)
    if (tag === '!unsafe') return new UnsafeText(text)
    if (tag === '!vault' || tag === '!vault-encrypted') return new VaultText(text, this.vault)
    const value = readTagged(tag, text)
    if (value !== undefined) return value
    throw this.fault('Ansible cannot read the tag that "!" starts here')
  }

  private collection(event: MappingEvent | SequenceEvent, tag: string | undefined): Value {
    const { events, original } = this.parsed
    const flow = event.style === COLLECTION_STYLE.FLOW
    const container: Dict | Value[] = event.type === EVENT_ID.MAPPING ? new Map() : []
    const entries: Entry[] = []
    let merged: Dict[] | undefined
    const bracketed = flow && '[{'.includes(this.parsed.text[event.start]!)
    this.end = event.start + (bracketed ? 1 : 0)

    while (events[this.next]!.type !== EVENT_ID.POP) {
      const key = isDict(container) ? this.key(flow) : container.length
      const keyStart = this.start
      const keyEnd = this.end
      const value = this.node()
      if (value === '=' && this.end - this.start === 1) throw this.fault('a lone "=" needs quotes')
      const valueStart = original(this.start)
      const end = original(this.end)
      if (!isDict(container)) {
        container.push(value)
        entries.push({ key, value, start: valueStart, keyEnd: valueStart, valueStart, end })
      } else if (key === '<<' && keyEnd - keyStart === 2) {
        merged = [...(merged ?? []), ...this.mappingsToMerge(value)]
      } else {
        container.set(key, value)
        entries.push({ key, value, start: original(keyStart), keyEnd: original(keyEnd), valueStart, end })
      }
    }
    this.next++
    if (bracketed) this.end = this.after(CLOSING_BRACKET)
    this.start = startOf(event, event.start)
    if (tag !== undefined && !COLLECTION_TAGS.has(tag)) throw this.error(`Ansible cannot read the tag ${tag}.`)

    let result: Value = container
    if (isDict(container)) {
      if (merged) result = new Map([...merged, container].flatMap((mapping) => [...mapping]))
      else if (this.json) result = this.fromAnsibleJson(container)
    }
    if (tag === '!unsafe') result = markUnsafe(result)
    const [start, end] = [original(this.start), original(this.end)]
    setLayout(result as object, { source: this.source, start, end, flow, entries, merged })
    return result
  }

  private key(flow: boolean): Value {
    const key = this.node()
    if (isDict(key) || Array.isArray(key)) throw this.fault('a mapping or a list cannot be a key')
    if (this.start === this.end) throw this.fault('a key is missing before the colon')
    if (!this.json && /^[^"']:[,[\]{}]$/.test(this.parsed.text.slice(this.end - 1, this.end + 2))) {
      throw this.fault('a space is missing after the colon')
    }
    if (flow && !this.json && this.isKeyWrapped()) throw this.fault('a key and its colon must be on one line')
    return key instanceof UnsafeText ? key.text : key
  }

  private isKeyWrapped(): boolean {
    const { text } = this.parsed
    const colon = this.after(/\s*:/y)
    const isExplicit = /\?\s*$/.test(text.slice(Math.max(0, this.start - 20), this.start))
    return colon > this.end && !isExplicit && /[\r\n]/.test(text.slice(this.start, colon))
  }

  private mappingsToMerge(value: Value): Dict[] {
    const mappings = Array.isArray(value) ? [...value].reverse() : [value]
    if (mappings.every(isDict)) return mappings
    throw this.error('"<<" takes a mapping or a list of mappings.')
  }

  /** Ansible's JSON writes the two tags as mappings. */
  private fromAnsibleJson(mapping: Dict): Value {
    const [sealed, unsafe] = [mapping.get('__ansible_vault'), mapping.get('__ansible_unsafe')]
    if (typeof sealed === 'string') return new VaultText(sealed, this.vault)
    return typeof unsafe === 'string' ? new UnsafeText(unsafe) : mapping
  }

  private after(pattern: RegExp): number {
    pattern.lastIndex = this.end
    return pattern.test(this.parsed.text) ? pattern.lastIndex : this.end
  }

  private fault(reason: string): SyntaxFault {
    return new SyntaxFault(reason, this.parsed.original(this.start))
  }

  private error(message: string, kind = InputError): InputError {
    return new kind(message, this.source.span(this.parsed.original(this.start), this.parsed.original(this.end)))
  }
}

/** A node starts at its anchor or tag, where it has one. */
const startOf = (event: NodeEvent, content: number): number =>
  Math.min(event.anchorStart < 0 ? content : event.anchorStart - 1, event.tagStart < 0 ? content : event.tagStart)

function markUnsafe(value: Value): Value {
  if (typeof value === 'string') return new UnsafeText(value)
  if (Array.isArray(value)) return value.map(markUnsafe)
  return isDict(value) ? new Map([...value].map(([key, item]) => [key, markUnsafe(item)])) : value
}
