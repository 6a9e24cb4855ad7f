import { AnsibleError } from '../base/errors'
import { PyFunction } from '../values/objects'
import { Undefined } from '../values/value'
import type { Expression, Node, Statement } from './ast'
import { compileExpression } from './compile-expression'
import { compileFrame } from './compile-statement'
import type { Frame } from './frame'
import { Namespace } from './globals'
import { runtimeError } from './operators'
import { Scope, type Execute } from './scope'
import { asText } from './signature'
import { compileTemplate, type Template } from './template'

/** Gives the first of the named templates that exists. */
function compileLoad(node: Expression, frame: Frame): (scope: Scope) => Template {
  const evaluate = compileExpression(node, frame)
  // What the other template does to this one's values is not known yet.
  frame.usage.mutates = true
  return (scope) => {
    const value = evaluate(scope)
    const names = (Array.isArray(value) ? value : [value]).map(asText)
    for (const name of names) {
      const source = scope.render.context.loadTemplate(name)
      if (source !== undefined) return compileTemplate(source, scope.render.syntax)
    }
    throw new AnsibleError(names.join(', '), 'TemplateNotFound')
  }
}

const scopeFor = (scope: Scope, withContext: boolean): Scope =>
  withContext ? scope.child() : new Scope(scope.render, undefined, true)

export function compileInclude(node: Node<Statement, 'include'>, frame: Frame): Execute {
  const load = compileLoad(node.template, frame)
  return (scope) => {
    let template: Template
    try {
      template = load(scope)
    } catch (error) {
      if (node.ignoreMissing && error instanceof AnsibleError && error.type === 'TemplateNotFound') return
      throw error
    }
    scope.render.nested(() => template.run(scopeFor(scope, node.withContext)))
  }
}

export function compileImport({ template, names, withContext }: Node<Statement, 'import'>, frame: Frame): Execute {
  const load = compileLoad(template, frame)
  frame.declare(typeof names === 'string' ? names : names.map(([, alias]) => alias))
  return (scope) => {
    const inner = scopeFor(scope, withContext)
    scope.render.capture(() => load(scope).run(inner))
    const exported = new Map([...(inner.locals ?? [])].filter(([name]) => !name.startsWith('_')))
    if (typeof names === 'string') return scope.set(names, new Namespace(exported))
    for (const [name, alias] of names) {
      const value = exported.get(name)
      scope.set(alias, value === undefined ? new Undefined(`the template does not export the name '${name}'`) : value)
    }
  }
}

export function compileExtends(node: Node<Statement, 'extends'>, frame: Frame): Execute {
  const load = compileLoad(node.template, frame)
  return (scope) => {
    if (scope.inheritance?.parent) throw runtimeError('extended multiple times')
    if (scope.inheritance) scope.inheritance.parent = load(scope)
  }
}

function runBlock(bodies: readonly Execute[], scope: Scope): void {
  const [body, ...inherited] = bodies
  const inner = scope.child()
  const parent = new PyFunction('super', () => scope.render.capture(() => runBlock(inherited, scope)))
  inner.set('super', inherited.length > 0 ? parent : new Undefined('there is no parent block'))
  body?.(inner)
}

export function compileBlock({ name, scoped, body }: Node<Statement, 'block'>, frame: Frame): Execute {
  frame.usage.blocks.set(name, compileFrame(body, frame.child('super')))
  return (scope) => {
    const { inheritance } = scope
    if (!inheritance || inheritance.parent) return
    scope.render.nested(() => runBlock(inheritance.blocks.get(name) ?? [], scoped ? scope : inheritance.top))
  }
}

/** The `self` of a template, through which a block is printed again. */
export function blockReferences(scope: Scope, blocks: ReadonlyMap<string, Execute[]>): Namespace {
  const reference = (name: string): PyFunction =>
    new PyFunction(name, () => scope.render.capture(() => runBlock(blocks.get(name) ?? [], scope)))
  return new Namespace(new Map([...blocks.keys()].map((name) => [name, reference(name)])))
}
