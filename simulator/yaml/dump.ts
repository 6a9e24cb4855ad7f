import { AnsibleError, UndefinedError } from '../base/errors'
import { isDict, iterate, LazyMapping, PyFloat, pyRepr, PySet, toDict, Undefined, UnsafeText } from '../values'
import type { Dict, Value } from '../values'
import { staysText } from './scalars'
import { VaultText } from './vault'
import { Writer } from './writer'

/** The keywords of PyYAML's `dump`. */
export interface DumpOptions {
  /** `default_flow_style`. Null, which `to_yaml` uses, brackets only collections of scalars. The default is false. */
  readonly flowStyle?: boolean | null
  /** `default_style`: `"`, `'` or `|`. */
  readonly style?: string
  readonly indent?: number
  readonly width?: number
  readonly sortKeys?: boolean
  readonly allowUnicode?: boolean
  readonly explicitStart?: boolean
  readonly explicitEnd?: boolean
}

const BREAK = '\\n\\x85\\u2028\\u2029'
const MULTILINE = new RegExp(`[${BREAK}]`)
const SPACE_THEN_BREAK = new RegExp(` [${BREAK}]`)
const BREAK_THEN_SPACE = new RegExp(`[${BREAK}] `)
const NOT_PLAIN = /^(?:$|---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $/
const UNPRINTABLE = /[^\n -~\x85\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10fffe}]/u

/** Text as PyYAML's `safe_dump` writes it. The value must hold no Unknown. Throws AnsibleError. */
export const dumpYaml = (value: Value, options: DumpOptions = {}): string => new Dumper(options).document(value)

type Position = 'root' | 'item' | 'key' | 'value'

class Dumper {
  private readonly step: number
  private readonly writer: Writer
  /** After some last scalars, PyYAML ends the document with `...`. */
  private openEnded = false

  constructor(private readonly options: DumpOptions) {
    const { indent = 2, width = 80 } = options
    this.step = indent > 1 && indent < 10 ? indent : 2
    this.writer = new Writer(width > this.step * 2 ? width : 80)
  }

  document(value: Value): string {
    if (this.options.explicitStart) this.writer.word('---')
    this.node(value, 'root', undefined, false)
    this.writer.indent(0)
    return this.writer.text + (this.options.explicitEnd || this.openEnded ? '...\n' : '')
  }

  private node(value: Value, position: Position, outer: number | undefined, inFlow: boolean): void {
    this.openEnded = false
    if (value instanceof LazyMapping) value = toDict(value)
    if (value instanceof PySet) {
      this.writer.word('!!set')
      value = new Map(iterate(value).map((member) => [member, null]))
    }
    const indent = (outer ?? 0) + this.step
    if (!isDict(value) && !Array.isArray(value)) return this.scalar(value, position, indent, inFlow)

    const items = [...value.values()]
    const flow =
      this.options.flowStyle === null ? !this.options.style && items.every(isPlainScalar) : this.options.flowStyle
    if (inFlow || flow || items.length === 0) return this.flow(value, indent)
    const blockIndent = outer === undefined ? 0 : indent
    if (isDict(value)) return this.entries(value).forEach((entry) => this.pair(entry, blockIndent, false))
    const listIndent = position === 'value' && !this.writer.atIndent ? outer! : blockIndent
    for (const item of value) {
      this.writer.indent(listIndent)
      this.writer.bullet('-')
      this.node(item, 'item', listIndent, false)
    }
  }

  private flow(collection: Dict | Value[], indent: number): void {
    const separate = (index: number): void => {
      if (index > 0) this.writer.append(',')
      if (this.writer.pastWidth) this.writer.indent(indent)
    }
    this.writer.bracket(isDict(collection) ? '{' : '[')
    if (isDict(collection)) {
      this.entries(collection).forEach((entry, index) => {
        separate(index)
        this.pair(entry, indent, true)
      })
    } else {
      collection.forEach((item, index) => {
        separate(index)
        this.node(item, 'item', indent, true)
      })
    }
    this.writer.append(isDict(collection) ? '}' : ']')
  }

  private pair([key, value]: [Value, Value], indent: number, inFlow: boolean): void {
    const { writer } = this
    if (!inFlow) writer.indent(indent)
    // PyYAML allows a key 128 characters, and counts the unwritten `!!str` among them.
    if (typeof key !== 'string' || (key !== '' && key.length < 123 && !MULTILINE.test(key))) {
      this.node(key, 'key', indent, inFlow)
      writer.append(':')
    } else {
      const mark = (text: string): void => (inFlow ? writer.word(text) : writer.bullet(text))
      mark('?')
      this.node(key, 'item', indent, inFlow)
      if (!inFlow || writer.pastWidth) writer.indent(indent)
      mark(':')
    }
    this.node(value, 'value', indent, inFlow)
  }

  private entries(mapping: Dict): [Value, Value][] {
    const entries = [...mapping]
    const sortable = ['string', 'number'].some((type) => entries.every(([key]) => typeof key === type))
    return sortable && this.options.sortKeys !== false ? entries.sort(([a], [b]) => (a! < b! ? -1 : 1)) : entries
  }

  private scalar(value: Value, position: Position, indent: number, inFlow: boolean): void {
    const { writer } = this
    const { allowUnicode = false } = this.options
    const { text, tag } = represent(value)
    const style = value instanceof VaultText ? '|' : this.options.style
    const fold = position !== 'key'
    const special = (allowUnicode ? UNPRINTABLE : /[^\n -~]/).test(text) || SPACE_THEN_BREAK.test(text)
    const plain = (tag || staysText(text)) && !MULTILINE.test(text) && !NOT_PLAIN.test(text)

    if (!style && !special && plain && !(inFlow && /[,?[\]{}:]/.test(text))) {
      this.openEnded = position === 'root'
      return writer.folding(text, '', indent, fold)
    }
    if (tag) writer.word(tag)
    if (style === '|' && !special && !inFlow && fold && text !== '' && !text.endsWith(' ')) {
      this.openEnded = /(^|\n)\n$/.test(text)
      writer.literal(text, indent, this.step)
    } else if ((!style || style === "'") && !special && !BREAK_THEN_SPACE.test(text)) {
      writer.folding(text, "'", indent, fold)
    } else writer.doubleQuoted(text, indent, fold, allowUnicode)
  }
}

const isPlainScalar = (value: Value): boolean =>
  !(isDict(value) || Array.isArray(value) || [LazyMapping, PySet, VaultText].some((kind) => value instanceof kind))

/** A scalar's text, and the tag that it needs where it is quoted. */
function represent(value: Value): { readonly text: string; readonly tag?: string } {
  if (typeof value === 'string') return { text: value }
  if (value === null) return { text: 'null', tag: '!!null' }
  if (typeof value !== 'object') return { text: String(value), tag: typeof value === 'boolean' ? '!!bool' : '!!int' }
  if (value instanceof UnsafeText) return { text: value.text }
  if (value instanceof VaultText) return { text: value.ciphertext, tag: '!vault' }
  if (value instanceof PyFloat) {
    return {
      text: pyRepr(value)
        .replace(/inf|nan/, '.$&')
        .replace(/^(-?\d+)e/, '$1.0e'),
      tag: '!!float',
    }
  }
  if (value instanceof Undefined) throw new UndefinedError(value.message)
  throw new AnsibleError(`('cannot represent an object', ${pyRepr(value)})`, 'RepresenterError')
}
