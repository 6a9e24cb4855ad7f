import { AnsibleError, LimitError } from '../base/errors'

export const syntaxError = (message: string): AnsibleError => new AnsibleError(message, 'TemplateSyntaxError')

/** The settings of Jinja's environment, under its own names. */
export const DEFAULT_SYNTAX = {
  block_start_string: '{%',
  block_end_string: '%}',
  variable_start_string: '{{',
  variable_end_string: '}}',
  comment_start_string: '{#',
  comment_end_string: '#}',
  newline_sequence: '\n',
  trim_blocks: true,
  lstrip_blocks: false,
  keep_trailing_newline: false,
}

export type Syntax = Readonly<typeof DEFAULT_SYNTAX>

type Tag = 'variable' | 'block'

export type TokenKind =
  'data' | `${Tag}_${'begin' | 'end'}` | 'name' | 'string' | 'integer' | 'float' | 'operator' | 'eof' | 'error'

export interface Token {
  readonly kind: TokenKind
  /** As written; for `error`, the message. */
  readonly text: string
  /** In the source after `normalize`. */
  readonly offset: number
}

const MAX_TOKENS = 1_000_000
const SPACE = /\s+/y
const INSIDE: readonly (readonly [TokenKind, RegExp])[] = [
  ['name', /[a-zA-Z_\xc0-\u1fff\u3040-\ud7ff][\w\xc0-\u1fff\u3040-\ud7ff]*/y],
  ['float', /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[+-]?\d+(?:_\d+)*|\.\d+(?:_\d+)*)/iy],
  ['integer', /\d+(?:_\d+)*/y],
  ['string', /'[^'\\]*(?:\\[^][^'\\]*)*'|"[^"\\]*(?:\\[^][^"\\]*)*"/y],
  ['operator', /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y],
]
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' }

type Rules = Readonly<Record<'start' | 'rawBegin' | 'rawEnd' | 'commentEnd' | Tag, RegExp>>

function rulesFor(syntax: Syntax): Rules {
  const escape = (mark: string): string => mark.replace(/\W/g, '\\$&')
  const closing = (mark: string, trim: boolean): string =>
    `(?:-${escape(mark)}\\s*|${escape(mark)}${trim ? '\\n?' : ''})`
  const starts = [syntax.variable_start_string, syntax.block_start_string, syntax.comment_start_string]
  const blockEnd = closing(syntax.block_end_string, syntax.trim_blocks)
  return {
    start: new RegExp(
      `(${starts
        .sort((a, b) => b.length - a.length)
        .map(escape)
        .join('|')})([-+]?)`,
      'g',
    ),
    rawBegin: new RegExp(`\\s*raw\\s*${closing(syntax.block_end_string, false)}`, 'y'),
    rawEnd: new RegExp(`${escape(syntax.block_start_string)}([-+]?)\\s*endraw\\s*${blockEnd}`, 'g'),
    commentEnd: new RegExp(closing(syntax.comment_end_string, syntax.trim_blocks), 'g'),
    variable: new RegExp(closing(syntax.variable_end_string, false), 'y'),
    block: new RegExp(blockEnd, 'y'),
  }
}

const DEFAULT_RULES = rulesFor(DEFAULT_SYNTAX)

/** Jinja makes every line break a newline, and drops the last. */
export function normalize(source: string, syntax: Syntax): string {
  const text = source.replace(/\r\n?/g, '\n')
  return !syntax.keep_trailing_newline && text.endsWith('\n') ? text.slice(0, -1) : text
}

class Lexer {
  readonly tokens: Token[] = []
  private readonly rules: Rules
  private at = 0

  constructor(
    private readonly source: string,
    private readonly syntax: Syntax,
  ) {
    this.rules = syntax === DEFAULT_SYNTAX ? DEFAULT_RULES : rulesFor(syntax)
  }

  template(): void {
    for (let from = 0, found; (found = this.match(this.rules.start)); from = this.at) {
      const [, mark, sign] = found
      const printing = mark === this.syntax.variable_start_string
      this.data(from, found.index, sign || (printing ? '+' : ''))
      if (printing) this.tag('variable')
      else if (mark === this.syntax.comment_start_string) this.skipTo(this.rules.commentEnd, 'comment tag')
      else if (this.match(this.rules.rawBegin)) this.raw()
      else this.tag('block')
    }
    this.data(this.at, this.source.length, '+')
  }

  push(kind: TokenKind, text = '', offset = this.at - text.length): void {
    if (this.tokens.push({ kind, text, offset }) > MAX_TOKENS)
      throw new LimitError(`A template has more than ${MAX_TOKENS.toLocaleString('en')} tokens`)
  }

  /** `sign` is that of the tag that follows: `-` strips all space before it, and `+` none. */
  private data(from: number, to: number, sign: string | undefined): void {
    let text = this.source.slice(from, to)
    if (sign === '-') text = text.trimEnd()
    else if (sign !== '+' && this.syntax.lstrip_blocks) {
      const line = text.lastIndexOf('\n') + 1
      const startsLine = line > 0 || from === 0 || this.source[from - 1] === '\n'
      if (startsLine && /^[ \t]*$/.test(text.slice(line))) text = text.slice(0, line)
    }
    if (text) this.push('data', text.replaceAll('\n', this.syntax.newline_sequence), from)
  }

  private raw(): void {
    const from = this.at
    const end = this.skipTo(this.rules.rawEnd, 'raw directive')
    if (end) this.data(from, end.index, end[1])
  }

  private skipTo(end: RegExp, what: string): RegExpExecArray | null {
    const found = this.match(end)
    if (!found && this.at < this.source.length) throw syntaxError(`Missing end of ${what}`)
    return found
  }

  private tag(tag: Tag): void {
    this.push(`${tag}_begin`)
    const open: string[] = []
    for (this.match(SPACE); this.at < this.source.length; this.match(SPACE)) {
      if (open.length === 0 && this.match(this.rules[tag])) return this.push(`${tag}_end`)
      const from = this.at
      const [kind] = INSIDE.find(([, pattern]) => this.match(pattern)) ?? []
      const text = this.source.slice(from, Math.max(this.at, from + 1))
      if (!kind) throw syntaxError(`unexpected char ${text === "'" ? `"'"` : `'${text}'`} at ${from}`)
      if (kind === 'operator' && CLOSERS[text]) open.push(CLOSERS[text])
      else if (kind === 'operator' && ')]}'.includes(text)) {
        const expected = open.pop()
        if (expected !== text) throw syntaxError(`unexpected '${text}'${expected ? `, expected '${expected}'` : ''}`)
      }
      this.push(kind, text)
    }
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.source)
    if (found) this.at = pattern.lastIndex
    return found
  }
}

/** The last token is `eof` or `error`. An error is a token because Jinja reports an earlier fault of grammar first. */
export function tokenize(normalized: string, syntax: Syntax): Token[] {
  const lexer = new Lexer(normalized, syntax)
  try {
    lexer.template()
    lexer.push('eof')
  } catch (error) {
    if (!(error instanceof AnsibleError)) throw error
    lexer.push('error', error.message)
  }
  return lexer.tokens
}
