import { LimitError } from '../base/errors'
import { syntaxError, type Token, type TokenKind } from './lexer'

const MAX_DEPTH = 100
const END: Token = { kind: 'eof', text: '', offset: 0 }

const DESCRIPTIONS: Partial<Record<TokenKind, string>> = {
  data: 'template data / text',
  variable_begin: 'begin of print statement',
  variable_end: 'end of print statement',
  block_begin: 'begin of statement block',
  block_end: 'end of statement block',
  eof: 'end of template',
}

const wordOf = ({ kind, text }: Token): string => (kind === 'name' || kind === 'operator' ? text : '')

export const describe = (token: Token): string => wordOf(token) || (DESCRIPTIONS[token.kind] ?? token.kind)

export class TokenStream {
  private at = 0
  private depth = 0

  constructor(private readonly tokens: readonly Token[]) {}

  get current(): Token {
    const token = this.tokens[this.at] ?? END
    if (token.kind === 'error') throw syntaxError(token.text)
    return token
  }

  /** The name or the operator at this place, if it is one. */
  word(ahead = 0): string {
    return wordOf(ahead === 0 ? this.current : (this.tokens[this.at + ahead] ?? END))
  }

  next(): Token {
    const token = this.current
    this.at++
    return token
  }

  /** Moves past these names or operators, if they all come next. */
  accept(...words: string[]): boolean {
    const found = words.every((word, ahead) => this.word(ahead) === word)
    if (found) this.at += words.length
    return found
  }

  expect(word: string): void {
    if (!this.accept(word)) this.fail(word)
  }

  expectKind(kind: TokenKind): string {
    if (this.current.kind !== kind) this.fail(DESCRIPTIONS[kind] ?? kind)
    return this.next().text
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > MAX_DEPTH) throw new LimitError(`A template has more than ${MAX_DEPTH} levels of nesting`)
    const parsed = parse()
    this.depth--
    return parsed
  }

  private fail(expected: string): never {
    if (this.current.kind === 'eof') throw syntaxError(`unexpected end of template, expected '${expected}'.`)
    throw syntaxError(`expected token '${expected}', got '${describe(this.current)}'`)
  }
}
