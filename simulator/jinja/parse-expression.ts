import { AnsibleError } from '../base/errors'
import type { Operator } from '../values/arithmetic'
import { unescapeText } from '../values/literal'
import { narrow } from '../values/numbers'
import { PyFloat, type Value } from '../values/value'
import type { Arguments, Comparison, Expression, FilterUse } from './ast'
import { syntaxError } from './lexer'
import { describe, type TokenStream } from './token-stream'

export const CONSTANTS = new Map<string, Value>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
)
const COMPARISONS: readonly Comparison[] = ['==', '!=', '<', '<=', '>', '>=', 'in']
const NONE: Expression = { kind: 'constant', value: null }

/** Jinja's grammar, from the loosest operator to the tightest. */
export class ExpressionParser {
  constructor(private readonly tokens: TokenStream) {}

  /** One item, or a tuple where there are commas. */
  tuple(item = (): Expression => this.expression(), inParentheses = false): Expression {
    const items: Expression[] = []
    while (!this.tokens.current.kind.endsWith('_end') && this.tokens.word() !== ')') {
      const parsed = item()
      items.push(parsed)
      if (!this.tokens.accept(',')) return items.length === 1 ? parsed : { kind: 'tuple', items }
    }
    if (items.length > 0 || inParentheses) return { kind: 'tuple', items }
    throw syntaxError(`Expected an expression, got '${describe(this.tokens.current)}'`)
  }

  expression(): Expression {
    return this.tokens.nested(() => {
      let then = this.or()
      while (this.tokens.accept('if')) {
        const test = this.or()
        then = {
          kind: 'conditional',
          test,
          then,
          otherwise: this.tokens.accept('else') ? this.expression() : undefined,
        }
      }
      return then
    })
  }

  or(): Expression {
    return this.logic('or', () => this.logic('and', () => this.not()))
  }

  filterUse(): FilterUse {
    return {
      name: this.dottedName(),
      args: this.tokens.word() === '(' ? this.args() : { positional: [], keywords: [] },
    }
  }

  /** Items up to `end`, with commas between them and perhaps after. */
  separated<T>(end: string, item: () => T): T[] {
    const items: T[] = []
    while (!this.tokens.accept(end)) {
      if (items.length > 0) this.tokens.expect(',')
      if (this.tokens.word() !== end) items.push(item())
    }
    return items
  }

  primary(): Expression {
    const token = this.tokens.next()
    const { kind, text } = token
    if (kind === 'name')
      return CONSTANTS.has(text) ? { kind: 'constant', value: CONSTANTS.get(text) ?? null } : { kind, name: text }
    if (kind === 'integer') return { kind: 'constant', value: narrow(BigInt(text.replaceAll('_', ''))) }
    if (kind === 'float') return { kind: 'constant', value: new PyFloat(Number(text.replaceAll('_', ''))) }
    if (kind === 'string') {
      let value = textOf(text)
      while (this.tokens.current.kind === 'string') value += textOf(this.tokens.next().text)
      return { kind: 'constant', value }
    }
    if (text === '[') return { kind: 'list', items: this.separated(']', () => this.expression()) }
    if (text === '{') return { kind: 'dict', entries: this.separated('}', () => this.entry()) }
    if (text !== '(') throw syntaxError(`unexpected '${describe(token)}'`)
    const inner = this.tuple(undefined, true)
    this.tokens.expect(')')
    return inner
  }

  private entry(): [Expression, Expression] {
    const key = this.expression()
    this.tokens.expect(':')
    return [key, this.expression()]
  }

  private logic(kind: 'and' | 'or', operand: () => Expression): Expression {
    let left = operand()
    while (this.tokens.accept(kind)) left = { kind, left, right: operand() }
    return left
  }

  private not(): Expression {
    return this.tokens.accept('not') ? { kind: 'not', operand: this.tokens.nested(() => this.not()) } : this.compare()
  }

  private compare(): Expression {
    const sum = (): Expression => this.arithmetic(['+', '-'], () => this.concat())
    const first = sum()
    const rest: [Comparison, Expression][] = []
    for (let operator; (operator = this.tokens.accept('not', 'in') ? ('not in' as const) : this.oneOf(COMPARISONS));)
      rest.push([operator, sum()])
    return rest.length > 0 ? { kind: 'compare', first, rest } : first
  }

  private concat(): Expression {
    const power = (): Expression => this.arithmetic(['**'], () => this.filtered(this.unary()))
    const items: Expression[] = []
    do items.push(this.arithmetic(['*', '/', '//', '%'], power))
    while (this.tokens.accept('~'))
    return items.length === 1 && items[0] ? items[0] : { kind: 'concat', items }
  }

  private arithmetic(operators: readonly Operator[], operand: () => Expression): Expression {
    let left = operand()
    for (let operator; (operator = this.oneOf(operators));)
      left = { kind: 'arithmetic', operator, left, right: operand() }
    return left
  }

  private unary(): Expression {
    const sign = this.oneOf(['-', '+'])
    if (!sign) return this.postfix(this.primary())
    return { kind: sign === '-' ? 'negative' : 'positive', operand: this.tokens.nested(() => this.unary()) }
  }

  private postfix(owner: Expression): Expression {
    for (;;) {
      if (this.tokens.accept('.')) owner = this.dotted(owner)
      else if (this.tokens.accept('[')) owner = this.subscript(owner)
      else if (this.tokens.word() === '(') owner = { kind: 'call', callee: owner, args: this.args() }
      else return owner
    }
  }

  private dotted(owner: Expression): Expression {
    const { kind } = this.tokens.current
    if (kind === 'name') return { kind: 'attribute', owner, name: this.tokens.next().text }
    if (kind === 'integer') return { kind: 'item', owner, key: this.primary() }
    throw syntaxError('expected name or number')
  }

  private subscript(owner: Expression): Expression {
    const bound = (): Expression => ([':', ']'].includes(this.tokens.word()) ? NONE : this.expression())
    if (this.tokens.accept(']')) return { kind: 'item', owner, key: { kind: 'tuple', items: [] } }
    const first = bound()
    if (this.tokens.accept(':')) {
      const bounds: [Expression, Expression, Expression] = [first, bound(), this.tokens.accept(':') ? bound() : NONE]
      this.tokens.expect(']')
      return { kind: 'slice', owner, bounds }
    }
    const items = [first]
    while (!this.tokens.accept(']')) {
      this.tokens.expect(',')
      items.push(this.expression())
    }
    return { kind: 'item', owner, key: items.length > 1 ? { kind: 'tuple', items } : first }
  }

  private filtered(input: Expression): Expression {
    for (;;) {
      if (this.tokens.accept('|')) input = { kind: 'filter', input, ...this.filterUse() }
      else if (this.tokens.accept('is', 'not')) input = { kind: 'not', operand: this.test(input) }
      else if (this.tokens.accept('is')) input = this.test(input)
      else if (this.tokens.word() === '(') input = { kind: 'call', callee: input, args: this.args() }
      else return input
    }
  }

  private test(input: Expression): Expression {
    const name = this.dottedName()
    const word = this.tokens.word()
    if (word === '(') return { kind: 'test', input, name, args: this.args() }
    if (word === 'is') throw syntaxError('You cannot chain multiple tests with is')
    const startsValue = ['name', 'string', 'integer', 'float'].includes(this.tokens.current.kind) || /^[[{]/.test(word)
    const positional = startsValue && !['else', 'or', 'and'].includes(word) ? [this.postfix(this.primary())] : []
    return { kind: 'test', input, name, args: { positional, keywords: [] } }
  }

  private args(): Arguments {
    const args: Arguments = { positional: [], keywords: [] }
    const refuseAfter = (...earlier: unknown[]): void => {
      if (earlier.some(Boolean)) throw syntaxError('invalid syntax for function call expression')
    }
    this.tokens.expect('(')
    this.separated(')', () => {
      refuseAfter(args.spreadKeywords)
      if (this.tokens.accept('**')) args.spreadKeywords = this.expression()
      else if (this.tokens.current.kind === 'name' && this.tokens.word(1) === '=') {
        const { text } = this.tokens.next()
        this.tokens.next()
        args.keywords.push([text, this.expression()])
      } else if (this.tokens.accept('*')) {
        refuseAfter(args.spread)
        args.spread = this.expression()
      } else {
        refuseAfter(args.spread, args.keywords.length)
        args.positional.push(this.expression())
      }
    })
    return args
  }

  private dottedName(): string {
    let name = this.tokens.expectKind('name')
    while (this.tokens.accept('.')) name += `.${this.tokens.expectKind('name')}`
    return name
  }

  private oneOf<T extends string>(words: readonly T[]): T | undefined {
    return words.includes(this.tokens.word() as T) ? (this.tokens.next().text as T) : undefined
  }
}

function textOf(quoted: string): string {
  try {
    return unescapeText(quoted.slice(1, -1))
  } catch (error) {
    throw error instanceof AnsibleError ? syntaxError(error.message) : error
  }
}
