import { AnsibleError } from '../base/errors'
import { rememberUpTo } from '../base/remember'
import type { Statement } from './ast'
import { compileExpression } from './compile-expression'
import { blockReferences } from './compile-inclusion'
import { compileFrame } from './compile-statement'
import type { TemplateContext } from './context'
import { Frame, Usage } from './frame'
import { DEFAULT_SYNTAX, normalize, tokenize, type Syntax } from './lexer'
import { parse } from './parser'
import { checkPlugins } from './plugins'
import type { Evaluate, Execute, Inheritance, Scope } from './scope'

export class Template {
  readonly usage = new Usage()
  /** Where the template only prints one expression or only tests one, that expression. */
  readonly expression: Evaluate | undefined
  private readonly frame = new Frame(this.usage)
  private body: Execute | undefined

  constructor(
    private readonly statements: readonly Statement[],
    asCondition = false,
  ) {
    const only = statements.length === 1 ? statements[0] : undefined
    const node = only?.kind === 'print' ? only.value : asCondition && only?.kind === 'if' ? only.test : undefined
    if (node) this.expression = this.checked(compileExpression(node, this.frame))
    else this.body = compileFrame(statements, this.frame)
  }

  run(scope: Scope, inheritance: Inheritance = { blocks: new Map(), top: scope }): void {
    const { render } = scope
    const { blocks } = inheritance
    this.check(render.context)
    scope.inheritance = inheritance
    for (const [name, body] of this.usage.blocks) blocks.set(name, [...(blocks.get(name) ?? []), body])
    if (blocks.size > 0) scope.set('self', blockReferences(scope, blocks))
    const before = render.text
    this.body ??= compileFrame(this.statements, this.frame)
    this.body(scope)
    const { parent } = inheritance
    if (!parent) return
    render.text = before
    render.nested(() => parent.run(scope, { blocks, top: scope }))
  }

  private checked(expression: Evaluate): Evaluate {
    return (scope) => {
      this.check(scope.render.context)
      scope.enter(this.frame.outside)
      return expression(scope)
    }
  }

  private check(context: TemplateContext): void {
    checkPlugins('filter', this.usage.filters, context)
    checkPlugins('test', this.usage.tests, context)
  }
}

const MAX_CACHED = 50_000

/** Remembers what `make` gave for each source, or the AnsibleError that it threw. */
export function bySource<T>(make: (source: string) => T): (source: string) => T {
  const made = new Map<string, T | AnsibleError>()
  const attempt = (source: string): T | AnsibleError => {
    try {
      return make(source)
    } catch (error) {
      if (error instanceof AnsibleError) return error
      throw error
    }
  }
  return (source) => {
    const result = rememberUpTo(MAX_CACHED, made, source, attempt)
    if (result instanceof AnsibleError) throw result
    return result
  }
}

export const parseTemplate = (source: string, syntax: Syntax): Statement[] =>
  parse(tokenize(normalize(source, syntax), syntax))

const compilers = new Map<string, (source: string) => Template>()

export function compileTemplate(source: string, syntax: Syntax): Template {
  const key = syntax === DEFAULT_SYNTAX ? '' : JSON.stringify(syntax)
  const compile = compilers.get(key) ?? bySource((text) => new Template(parseTemplate(text, syntax)))
  compilers.set(key, compile)
  return compile(source)
}
