import type { Expression, FilterUse, MacroDefinition, Statement, Target } from './ast'
import { syntaxError, type Token } from './lexer'
import { CONSTANTS, ExpressionParser } from './parse-expression'
import { TokenStream } from './token-stream'

interface OpenTag {
  readonly name: string
  /** The tags that would end its current body. */
  ends: readonly string[]
}

class Parser {
  private readonly expressions: ExpressionParser
  private readonly open: OpenTag[] = []

  constructor(private readonly tokens: TokenStream) {
    this.expressions = new ExpressionParser(tokens)
  }

  /** Stops on the name of a tag among `ends`. */
  statements(ends: readonly string[]): Statement[] {
    const body: Statement[] = []
    for (let token; (token = this.tokens.next()).kind !== 'eof';) {
      if (token.kind === 'data') body.push({ kind: 'data', text: token.text })
      else if (token.kind === 'variable_begin') {
        body.push({ kind: 'print', value: this.expressions.tuple() })
        this.tokens.expectKind('variable_end')
      } else if (ends.includes(this.tokens.word())) return body
      else {
        body.push(this.tokens.nested(() => this.tag()))
        this.tokens.expectKind('block_end')
      }
    }
    if (ends.length > 0) this.misplaced()
    return body
  }

  private tag(): Statement {
    if (this.tokens.current.kind !== 'name') throw syntaxError('tag name expected')
    const name = this.tokens.next().text
    const parse = Object.hasOwn(this.tags, name) ? this.tags[name] : undefined
    if (!parse) this.misplaced(name)
    this.open.push({ name, ends: [] })
    const statement = parse()
    this.open.pop()
    return statement
  }

  private readonly tags: Readonly<Record<string, () => Statement>> = {
    if: () => this.branches(),
    for: () => {
      const target = this.target()
      this.tokens.expect('in')
      const items = this.expressions.tuple(() => this.expressions.or())
      const test = this.tokens.accept('if') ? this.expressions.expression() : undefined
      const recursive = this.tokens.accept('recursive')
      const { body, end } = this.body('endfor', 'else')
      const otherwise = end === 'else' ? this.body('endfor').body : []
      return { kind: 'for', target, items, test, recursive, body, otherwise }
    },
    set: () => {
      const target = this.tokens.word(1) === '.' ? this.namespaceTarget() : this.target()
      if (this.tokens.accept('=')) return { kind: 'set', target, value: this.expressions.tuple() }
      return { kind: 'capture', target, filters: this.filters([]), body: this.body('endset').body }
    },
    filter: () => {
      const filters = this.filters([this.expressions.filterUse()])
      return { kind: 'capture', filters, body: this.body('endfilter').body }
    },
    with: () => {
      const bindings: [Target, Expression][] = []
      while (this.tokens.current.kind !== 'block_end') {
        if (bindings.length > 0) this.tokens.expect(',')
        const target = this.target()
        this.tokens.expect('=')
        bindings.push([target, this.expressions.expression()])
      }
      return { kind: 'with', bindings, body: this.body('endwith').body }
    },
    macro: () => ({
      kind: 'macro',
      macro: { name: this.name(), parameters: this.parameters(), body: this.body('endmacro').body },
    }),
    call: () => {
      const parameters = this.tokens.word() === '(' ? this.parameters() : []
      const call = this.expressions.expression()
      if (call.kind !== 'call') throw syntaxError('expected call')
      return { kind: 'call', call, caller: { name: 'caller', parameters, body: this.body('endcall').body } }
    },
    block: () => {
      const name = this.name()
      const scoped = this.tokens.accept('scoped')
      const { body } = this.body('endblock')
      this.tokens.accept(name)
      return { kind: 'block', name, scoped, body }
    },
    print: () => ({ kind: 'print', value: this.expressions.expression() }),
    extends: () => ({ kind: 'extends', template: this.expressions.expression() }),
    include: () => ({
      kind: 'include',
      template: this.expressions.expression(),
      ignoreMissing: this.tokens.accept('ignore', 'missing'),
      withContext: this.withContext() ?? true,
    }),
    import: () => {
      const template = this.expressions.expression()
      this.tokens.expect('as')
      return { kind: 'import', template, names: this.name(), withContext: this.withContext() ?? false }
    },
    from: () => {
      const template = this.expressions.expression()
      this.tokens.expect('import')
      const names: [string, string][] = []
      do {
        if (this.tokens.word(1) === 'context') break
        const name = this.name()
        names.push([name, this.tokens.accept('as') ? this.name() : name])
      } while (this.tokens.accept(','))
      return { kind: 'import', template, names, withContext: this.withContext() ?? false }
    },
  }

  private branches(): Statement {
    const test = this.expressions.tuple(() => this.expressions.or())
    const { body, end } = this.body('elif', 'else', 'endif')
    const otherwise = end === 'elif' ? [this.branches()] : end === 'else' ? this.body('endif').body : []
    return { kind: 'if', test, then: body, otherwise }
  }

  private body(...ends: string[]): { body: Statement[]; end: string } {
    this.tokens.accept(':')
    this.tokens.expectKind('block_end')
    const tag = this.open.at(-1)
    if (tag) tag.ends = ends
    return { body: this.statements(ends), end: this.tokens.next().text }
  }

  private filters(uses: FilterUse[]): FilterUse[] {
    while (this.tokens.accept('|')) uses.push(this.expressions.filterUse())
    return uses
  }

  private parameters(): MacroDefinition['parameters'] {
    this.tokens.expect('(')
    return this.expressions.separated(')', () => [
      this.name(),
      this.tokens.accept('=') ? this.expressions.expression() : undefined,
    ])
  }

  private withContext(): boolean | undefined {
    return this.tokens.accept('with', 'context') || (this.tokens.accept('without', 'context') ? false : undefined)
  }

  private name(): string {
    const name = this.tokens.expectKind('name')
    if (CONSTANTS.has(name)) throw syntaxError("can't assign to 'name'")
    return name
  }

  private namespaceTarget(): Target {
    const namespace = this.name()
    this.tokens.expect('.')
    return { namespace, attribute: this.tokens.expectKind('name') }
  }

  private target(parsed = this.expressions.tuple(() => this.expressions.primary())): Target {
    if (parsed.kind === 'name') return parsed.name
    if (parsed.kind === 'tuple') return parsed.items.map((item) => this.target(item))
    throw syntaxError(`can't assign to '${parsed.kind === 'constant' ? 'const' : parsed.kind}'`)
  }

  /** For a tag that does not belong here or, without a name, for the end of the template. */
  private misplaced(name?: string): never {
    const sentences = [name ? `Encountered unknown tag '${name}'.` : 'Unexpected end of template.']
    const innermost = this.open.at(-1)
    if (innermost) {
      const wanted = innermost.ends.map((end) => `'${end}'`).join(' or ')
      sentences.push(
        name && this.open.some(({ ends }) => ends.includes(name))
          ? `You probably made a nesting mistake. Jinja is expecting this tag, but currently looking for ${wanted}.`
          : `Jinja was looking for the following tags: ${wanted}.`,
        `The innermost block that needs to be closed is '${innermost.name}'.`,
      )
    }
    throw syntaxError(sentences.join(' '))
  }
}

export const parse = (tokens: readonly Token[]): Statement[] => new Parser(new TokenStream(tokens)).statements([])
