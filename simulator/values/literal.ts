import { AnsibleError } from '../base/errors'
import { arithmetic, negate, type Operator } from './arithmetic'
import { makeDict, makeSet } from './containers'
import { MAX_NESTING } from './exceptions'
import { isNumeric, parseFloating, parseInteger } from './numbers'
import { tuple } from './objects'
import { PyFloat, type Value } from './value'

const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
}

/** The text that the inside of a Python string literal stands for. Throws AnsibleError. */
export const unescapeText = (body: string): string =>
  body.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-7]{1,3}|[^])/g, (whole, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8))
    if (code.length > 1) return String.fromCodePoint(parseInt(code.slice(1), 16))
    const width = { x: 2, u: 4, U: 8 }[code]
    if (width) throw new AnsibleError(`truncated \\${code}${'X'.repeat(width)} escape`, 'SyntaxError')
    return SIMPLE_ESCAPES[code] ?? whole
  })

const TEXT =
  /([uUbB]?[rR]?)(?:'''((?:[^\\]|\\[^])*?)'''|"""((?:[^\\]|\\[^])*?)"""|'([^'\\\n]*(?:\\[^][^'\\\n]*)*)'|"([^"\\\n]*(?:\\[^][^"\\\n]*)*)")/y
const NUMBER = /0[xXoObB]\w+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]?\d+)?[lL]?/y
const NAME = /[A-Za-z_]\w*/y
const GAP = /(?:[ \t\f]|\\\n|#.*)+/y
const GAP_IN_BRACKETS = /(?:[ \t\f\r\n]|\\\n|#.*)+/y
const NAMES = new Map<string, Value>(Object.entries({ True: true, False: false, None: null }))
const JSON_NAMES = new Map<string, Value>([...NAMES, ['true', true], ['false', false], ['null', null]])
const NOT_A_LITERAL = new AnsibleError('malformed node or string', 'ValueError')

export interface LiteralOptions {
  /** `010` is octal, and `1L` is an int. */
  readonly python2?: boolean
  /** Takes `true`, `false` and `null` too. */
  readonly jsonNames?: boolean
  /** Takes arithmetic too, as Ansible's `safe_eval` does. */
  readonly safeEval?: boolean
}

class LiteralReader {
  private at = 0
  private depth = 0

  constructor(
    private readonly source: string,
    private readonly options: LiteralOptions,
  ) {}

  document(): Value {
    const value = this.tupleOrItem('')
    this.match(GAP_IN_BRACKETS)
    if (this.at < this.source.length) throw NOT_A_LITERAL
    return value
  }

  private tupleOrItem(end: string): Value {
    const first = this.sum()
    return this.peek() === ',' ? tuple(this.rest(first, end, () => this.sum())) : first
  }

  private rest(first: Value, end: string, readItem: () => Value): Value[] {
    const items = [first]
    while (this.accept(',') && this.peek() !== end) items.push(readItem())
    return items
  }

  private sum(): Value {
    return this.chain(['+', '-'], () => this.chain(['*', '/'], () => this.signed()))
  }

  private chain(operators: readonly Operator[], readOperand: () => Value): Value {
    let value = readOperand()
    while (this.options.safeEval) {
      const operator = operators.find((mark) => this.accept(mark))
      if (!operator) break
      value = arithmetic(operator, value, readOperand())
    }
    return value
  }

  private signed(): Value {
    const negative = this.accept('-')
    if (!negative && (this.options.safeEval || !this.accept('+'))) return this.atom()
    const value = this.atom()
    if (!isNumeric(value) || (typeof value === 'boolean' && !this.options.safeEval)) throw NOT_A_LITERAL
    return negative ? negate(value) : value
  }

  private atom(): Value {
    if (this.accept('[')) return this.inside(']', [], () => this.rest(this.sum(), ']', () => this.sum()))
    if (this.accept('(')) return this.inside(')', tuple([]), () => this.tupleOrItem(')'))
    if (this.accept('{')) return this.inside('}', new Map(), () => this.dictOrSet())
    const value = this.text() ?? this.number() ?? this.name()
    if (value === undefined) throw NOT_A_LITERAL
    return value
  }

  private inside(end: string, empty: Value, read: () => Value): Value {
    if (++this.depth > MAX_NESTING) throw NOT_A_LITERAL
    const value = this.peek() === end ? empty : read()
    this.expect(end)
    this.depth--
    return value
  }

  private dictOrSet(): Value {
    const first = this.sum()
    if (this.peek() !== ':') return makeSet(this.rest(first, '}', () => this.sum()))
    const pair = (key: Value): Value => {
      this.expect(':')
      return [key, this.sum()]
    }
    return makeDict(this.rest(pair(first), '}', () => pair(this.sum())))
  }

  private text(): string | undefined {
    let text: string | undefined
    for (let found; this.peek() && (found = this.match(TEXT));) {
      const body = found[2] ?? found[3] ?? found[4] ?? found[5] ?? ''
      text = (text ?? '') + (/r/i.test(found[1] ?? '') ? body : unescapeText(body))
    }
    return text
  }

  private number(): Value | undefined {
    const written = this.match(NUMBER)?.[0]
    if (written === undefined) return undefined
    const { python2 } = this.options
    if (python2 && written.includes('_')) throw NOT_A_LITERAL
    const whole = parseInteger(python2 ? written.replace(/l$/i, '').replace(/^0(?=\d+$)/, '0o') : written, 0)
    if (whole !== undefined) return whole
    const floating = /[.e]/i.test(written) ? parseFloating(written) : undefined
    if (floating === undefined) throw NOT_A_LITERAL
    return new PyFloat(floating)
  }

  private name(): Value | undefined {
    return (this.options.jsonNames ? JSON_NAMES : NAMES).get(this.match(NAME)?.[0] ?? '')
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.source)
    if (found) this.at = pattern.lastIndex
    return found
  }

  private peek(): string {
    this.match(this.depth > 0 ? GAP_IN_BRACKETS : GAP)
    return this.source.charAt(this.at)
  }

  private accept(mark: string): boolean {
    return this.peek() === mark && ++this.at > 0
  }

  private expect(mark: string): void {
    if (!this.accept(mark)) throw NOT_A_LITERAL
  }
}

/** Python's `ast.literal_eval`, or JavaScript's undefined where that would raise. */
export function literalEval(text: string, options: LiteralOptions = {}): Value | undefined {
  try {
    return new LiteralReader(text, options).document()
  } catch (error) {
    if (error instanceof AnsibleError) return undefined
    throw error
  }
}
