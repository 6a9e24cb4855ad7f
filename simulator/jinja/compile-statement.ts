import { truth } from '../values/compare'
import { isIterable, iterate } from '../values/containers'
import { concrete, orUnknown, typeError, valueError } from '../values/exceptions'
import { PyFunction, tuple } from '../values/objects'
import { typeName } from '../values/repr'
import { Undefined, Unknown, type Value } from '../values/value'
import type { MacroDefinition, Node, Statement, Target } from './ast'
import { compileCall, compileExpression, compilePlugin } from './compile-expression'
import { compileBlock, compileExtends, compileImport, compileInclude } from './compile-inclusion'
import { printed } from './finalize'
import type { Frame } from './frame'
import { Namespace } from './globals'
import { Loop } from './loop'
import { runtimeError } from './operators'
import type { Evaluate, Execute, Scope } from './scope'

function assign(target: Target, value: Value, scope: Scope): void {
  if (typeof target === 'string') return scope.set(target, value)
  if (!Array.isArray(target)) {
    const owner = scope.get(target.namespace)
    if (!(owner instanceof Namespace)) throw runtimeError('cannot assign attribute on non-namespace object')
    return void owner.entries.set(target.attribute, value)
  }
  if (value instanceof Unknown) return target.forEach((part) => assign(part, value, scope))
  if (!isIterable(concrete(value))) throw typeError(`cannot unpack non-iterable ${typeName(value)} object`)
  const items = iterate(value)
  if (items.length > target.length) throw valueError(`too many values to unpack (expected ${target.length})`)
  if (items.length < target.length)
    throw valueError(`not enough values to unpack (expected ${target.length}, got ${items.length})`)
  target.forEach((part, index) => assign(part, items[index] ?? null, scope))
}

function compileBody(nodes: readonly Statement[], frame: Frame): Execute {
  const steps = nodes.map((node) => compileStatement(node, frame))
  return (scope) => {
    scope.render.spend(5 + steps.length)
    for (const step of steps) step(scope)
  }
}

/** A body that has a frame of its own. The caller makes the scope. */
export function compileFrame(nodes: readonly Statement[], frame: Frame): Execute {
  const body = compileBody(nodes, frame)
  return (scope) => {
    scope.enter(frame.outside)
    body(scope)
  }
}

function compileFor(node: Node<Statement, 'for'>, frame: Frame): Execute {
  const source = compileExpression(node.items, frame)
  const test = node.test && compileExpression(node.test, frame.child(node.target))
  const body = compileFrame(node.body, frame.child(node.target, 'loop'))
  const otherwise = compileFrame(node.otherwise, frame.child())

  function run(iterable: Value, scope: Scope, depth: number): void {
    const bound = (item: Value): Scope => {
      const inner = scope.child()
      scope.render.spend(1)
      assign(node.target, item, inner)
      return inner
    }
    const items = iterate(iterable).filter((item) => !test || truth(test(bound(item))))
    const recurse = (nested: Value): Value => scope.render.capture(() => run(nested, scope, depth + 1))
    const loop = new Loop(items, depth, node.recursive ? recurse : undefined)
    for (const item of items) {
      const inner = bound(item)
      inner.set('loop', loop)
      body(inner)
      loop.position++
    }
    if (items.length === 0) otherwise(scope.child())
  }
  return (scope) => run(source(scope), scope, 0)
}

function compileMacro({ name, parameters, body }: MacroDefinition, outer: Frame): Evaluate {
  const frame = outer.child(...parameters.map(([parameter]) => parameter), 'caller', 'varargs', 'kwargs')
  const defaults = parameters.map(([parameter, node]) => [parameter, node && compileExpression(node, frame)] as const)
  const run = compileFrame(body, frame)
  return (scope) =>
    new PyFunction(`Macro '${name}'`, (args, keywords) => {
      const inner = scope.child()
      const rest = new Map(keywords)
      for (const [index, [parameter, fallback]] of defaults.entries()) {
        let value = index < args.length ? args[index] : rest.get(parameter)
        if (index >= args.length) rest.delete(parameter)
        if (value === undefined)
          value = fallback ? fallback(inner) : new Undefined(`parameter '${parameter}' was not provided`)
        inner.set(parameter, value)
      }
      if (frame.uses('caller')) {
        inner.set('caller', rest.get('caller') ?? new Undefined('No caller defined'))
        rest.delete('caller')
      }
      if (frame.uses('kwargs')) inner.set('kwargs', rest)
      else if (rest.size > 0) throw typeError(`macro '${name}' takes no keyword argument '${[...rest.keys()][0]}'`)
      if (frame.uses('varargs')) inner.set('varargs', tuple(args.slice(defaults.length)))
      else if (args.length > defaults.length)
        throw typeError(`macro '${name}' takes not more than ${defaults.length} argument(s)`)
      return scope.render.capture(() => run(inner))
    })
}

const printing =
  (evaluate: Evaluate): Execute =>
  (scope) =>
    scope.render.write(printed(evaluate(scope), scope.render.context))

function assigning(target: Target, evaluate: Evaluate, frame: Frame): Execute {
  frame.declare(target)
  return (scope) => assign(target, evaluate(scope), scope)
}

function compileCapture(node: Node<Statement, 'capture'>, frame: Frame): Execute {
  const body = compileFrame(node.body, frame.child())
  const filters = node.filters.map((use) => compilePlugin('filter', use, frame))
  const evaluate: Evaluate = (scope) => {
    const text = scope.render.capture(() => body(scope.child()))
    return orUnknown(() => filters.reduce<Value>((value, apply) => apply(value, scope), text))
  }
  return node.target ? assigning(node.target, evaluate, frame) : printing(evaluate)
}

/** A statement throws the Unknown that keeps it from choosing what to run, and that ends the render. */
function compileStatement(node: Statement, frame: Frame): Execute {
  switch (node.kind) {
    case 'data':
      return (scope) => scope.render.write(node.text)
    case 'print':
      return printing(compileExpression(node.value, frame))
    case 'if': {
      const test = compileExpression(node.test, frame)
      const [then, otherwise] = [compileBody(node.then, frame), compileBody(node.otherwise, frame)]
      return (scope) => (truth(test(scope)) ? then : otherwise)(scope)
    }
    case 'set':
      return assigning(node.target, compileExpression(node.value, frame), frame)
    case 'with': {
      const bindings = node.bindings.map(([target, value]) => [target, compileExpression(value, frame)] as const)
      const body = compileFrame(node.body, frame.child(...bindings.map(([target]) => target)))
      return (scope) => {
        const inner = scope.child()
        for (const [target, value] of bindings) assign(target, value(scope), inner)
        body(inner)
      }
    }
    case 'macro':
      frame.declare(node.macro.name)
      return assigning(node.macro.name, compileMacro(node.macro, frame), frame)
    case 'call':
      return printing(compileCall(node.call, frame, compileMacro(node.caller, frame)))
    case 'for':
      return compileFor(node, frame)
    case 'capture':
      return compileCapture(node, frame)
    case 'block':
      return compileBlock(node, frame)
    case 'extends':
      return compileExtends(node, frame)
    case 'include':
      return compileInclude(node, frame)
    case 'import':
      return compileImport(node, frame)
  }
}
