import { arithmetic, negate } from '../values/arithmetic'
import { isMapping, toDict } from '../values/compare'
import { expandedSize, iterate, makeDict, slice } from '../values/containers'
import { checkListLength, concrete, orUnknown, typeError } from '../values/exceptions'
import { isNumeric } from '../values/numbers'
import { tuple } from '../values/objects'
import { joinText, typeName } from '../values/repr'
import { Undefined, Unknown, type Dict, type Value } from '../values/value'
import type { Arguments, Call, Expression, FilterUse, Node } from './ast'
import { compileConditional, compileLogic } from './compile-logic'
import type { Keywords } from './context'
import type { Frame } from './frame'
import { isGlobal } from './globals'
import { getAttribute, getItem, MUTATOR_NAMES, UnknownMember } from './members'
import { call, compare, decide } from './operators'
import { applyPlugin, type PluginKind } from './plugins'
import type { Evaluate, Scope } from './scope'
import { asText, NO_KEYWORDS, toText } from './signature'

/** An Unknown that an operation throws becomes its result. */
export const spreading =
  (evaluate: Evaluate): Evaluate =>
  (scope) => {
    try {
      return evaluate(scope)
    } catch (thrown) {
      if (thrown instanceof Unknown) return thrown
      throw thrown
    }
  }

function withinLimit(container: Value[] | Dict): Value {
  let size = 0
  for (const item of container.values()) size += expandedSize(item)
  checkListLength(size)
  return container
}

function compileAll(nodes: readonly Expression[], frame: Frame): (scope: Scope) => Value[] {
  const items = nodes.map((node) => compileExpression(node, frame))
  return (scope) => items.map((item) => item(scope))
}

function compileArguments(args: Arguments, frame: Frame): (scope: Scope) => [Value[], Keywords] {
  const positional = compileAll(args.positional, frame)
  const named = args.keywords.map(([name, node]) => [name, compileExpression(node, frame)] as const)
  const spread = args.spread && compileExpression(args.spread, frame)
  const spreadKeywords = args.spreadKeywords && compileExpression(args.spreadKeywords, frame)
  return (scope) => {
    const values = spread ? positional(scope).concat(iterate(spread(scope))) : positional(scope)
    if (named.length === 0 && !spreadKeywords) return [values, NO_KEYWORDS]
    const keywords = new Map(named.map(([name, evaluate]) => [name, evaluate(scope)]))
    const more = spreadKeywords ? concrete(spreadKeywords(scope)) : new Map()
    if (!isMapping(more)) throw typeError(`argument after ** must be a mapping, not ${typeName(more)}`)
    for (const [name, value] of toDict(more)) keywords.set(asText(name), value)
    return [values, keywords]
  }
}

export function compilePlugin(kind: PluginKind, use: FilterUse, frame: Frame): (input: Value, scope: Scope) => Value {
  frame.usage[kind === 'filter' ? 'filters' : 'tests'].add(use.name)
  const args = compileArguments(use.args, frame)
  return (input, scope) => {
    const { render } = scope
    return render.weigh(applyPlugin(kind, use.name, render.weigh(input), ...args(scope), render.context))
  }
}

/** A variable or an entry that holds an unknown value is defined. Any other unknown result might not be. */
const mayBeUndefined = ({ kind }: Expression, value: Value): boolean =>
  kind === 'attribute' || kind === 'item' ? value instanceof UnknownMember : kind !== 'name' && value instanceof Unknown

/** `caller` gives the body of a call block. */
export function compileCall(node: Call, frame: Frame, caller?: Evaluate): Evaluate {
  const name = node.callee.kind === 'name' ? node.callee.name : ''
  const callee: Evaluate = isGlobal(name) ? (scope) => scope.global(name) : compileExpression(node.callee, frame)
  const args = compileArguments(node.args, frame)
  return spreading((scope) => {
    const target = callee(scope)
    const [values, keywords] = args(scope)
    return call(target, values, caller ? new Map([...keywords, ['caller', caller(scope)]]) : keywords, scope.render)
  })
}

function compileComparison(node: Node<Expression, 'compare'>, frame: Frame): Evaluate {
  const first = compileExpression(node.first, frame)
  const rest = node.rest.map(([operator, operand]) => [operator, compileExpression(operand, frame)] as const)
  return spreading((scope) => {
    let left = first(scope)
    for (const [operator, operand] of rest) {
      const right = scope.render.weigh(operand(scope))
      if (!compare(operator, left, right, scope.render.context)) return false
      left = right
    }
    return true
  })
}

function positive(value: Value): Value {
  if (isNumeric(value)) return typeof value === 'boolean' ? Number(value) : value
  throw typeError(`bad operand type for unary +: '${typeName(concrete(value))}'`)
}

const UNARY = {
  not: (value: Value): Value => (value instanceof Unknown ? value : !decide(value)),
  negative: negate,
  positive,
}

export function compileExpression(node: Expression, frame: Frame): Evaluate {
  const compile = (child: Expression): Evaluate => compileExpression(child, frame)
  switch (node.kind) {
    case 'constant':
      return () => node.value
    case 'name':
      frame.use(node.name)
      return (scope) => scope.get(node.name)
    case 'list':
    case 'tuple': {
      const items = compileAll(node.items, frame)
      return (scope) => withinLimit(node.kind === 'list' ? items(scope) : tuple(items(scope)))
    }
    case 'concat': {
      const items = compileAll(node.items, frame)
      return spreading((scope) => joinText(items(scope), (item) => toText(item, scope.render.context), ''))
    }
    case 'dict': {
      const entries = node.entries.map((pair) => compileAll(pair, frame))
      return spreading((scope) => withinLimit(makeDict(entries.map((pair) => pair(scope)))))
    }
    case 'attribute': {
      const owner = compile(node.owner)
      frame.usage.mutates ||= MUTATOR_NAMES.has(node.name)
      return (scope) => getAttribute(owner(scope), node.name, scope.render.context)
    }
    case 'item': {
      const [owner, key] = [compile(node.owner), compile(node.key)]
      return spreading((scope) => getItem(owner(scope), key(scope), scope.render.context))
    }
    case 'slice': {
      const parts = compileAll([node.owner, ...node.bounds], frame)
      return spreading((scope) => {
        const [owner = null, start = null, stop = null, step = null] = parts(scope)
        if (owner instanceof Undefined) return getItem(owner, null, scope.render.context)
        return slice(scope.render.weigh(owner), start, stop, step)
      })
    }
    case 'not':
    case 'negative':
    case 'positive': {
      const [operand, operate] = [compile(node.operand), UNARY[node.kind]]
      return spreading((scope) => operate(operand(scope)))
    }
    case 'arithmetic': {
      const [left, right] = [compile(node.left), compile(node.right)]
      return spreading((scope) => scope.render.weigh(arithmetic(node.operator, left(scope), right(scope))))
    }
    case 'filter':
    case 'test': {
      const [input, apply] = [compile(node.input), compilePlugin(node.kind, node, frame)]
      const asksIfDefined = /^(un)?defined$/.test(node.name)
      return (scope) =>
        orUnknown(() => {
          const value = input(scope)
          return asksIfDefined && mayBeUndefined(node.input, value) ? value : apply(value, scope)
        })
    }
    case 'and':
    case 'or':
      return compileLogic(node, frame)
    case 'compare':
      return compileComparison(node, frame)
    case 'conditional':
      return compileConditional(node, frame)
    case 'call':
      return compileCall(node, frame)
  }
}
