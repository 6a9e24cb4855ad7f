/** `and`, `or` and `if ... else`, in the three-valued logic that unknown values need. */
import { equal } from '../values/compare'
import { typeName } from '../values/repr'
import { LaxUndefined, Undefined, type Unknown, type Value } from '../values/value'
import type { Expression, Node } from './ast'
import { compileExpression, spreading } from './compile-expression'
import type { Frame } from './frame'
import { decide } from './operators'
import type { Evaluate, Scope } from './scope'

const NO_ELSE = new LaxUndefined(
  'the inline if-expression on line 1 evaluated to false and no else section was defined.',
)

/** Evaluates what real Ansible may never have reached, so that an error there is no more than a doubt. */
function perhaps(evaluate: Evaluate, scope: Scope, doubt: Unknown): Value {
  if (scope.render.copies) return doubt
  try {
    const value = evaluate(scope)
    return value instanceof Undefined ? doubt : value
  } catch (error) {
    if (error instanceof Error) throw error
    return doubt
  }
}

export function compileLogic(node: Node<Expression, 'and'>, frame: Frame): Evaluate {
  const [left, right] = [compileExpression(node.left, frame), compileExpression(node.right, frame)]
  const settling = node.kind === 'or'
  return (scope) => {
    const first = left(scope)
    const verdict = decide(first)
    if (typeof verdict === 'boolean') return verdict === settling ? first : right(scope)
    // Only a boolean settles it: `unknown or 'text'` is true, but nobody knows what text it is.
    return perhaps(right, scope, verdict) === settling ? settling : verdict
  }
}

export function compileConditional(node: Node<Expression, 'conditional'>, frame: Frame): Evaluate {
  const then = compileExpression(node.then, frame)
  const test = compileExpression(node.test, frame)
  const otherwise = node.otherwise ? compileExpression(node.otherwise, frame) : (): Value => NO_ELSE
  return spreading((scope) => {
    const verdict = decide(test(scope))
    if (typeof verdict === 'boolean') return (verdict ? then : otherwise)(scope)
    const [one, other] = [perhaps(then, scope, verdict), perhaps(otherwise, scope, verdict)]
    return typeName(one) === typeName(other) && equal(one, other) ? one : verdict
  })
}
