import { AnsibleError, Unsupported } from '../base/errors'
import { equal, order, truth } from '../values/compare'
import { contains } from '../values/containers'
import { concrete, typeError } from '../values/exceptions'
import { typeName } from '../values/repr'
import { PyObject, Unknown, type Value } from '../values/value'
import type { Comparison } from './ast'
import type { Keywords, TemplateContext } from './context'
import { Mutator } from './members'
import type { Render } from './render'

/** Three-valued truth. */
export const decide = (value: Value): boolean | Unknown => (value instanceof Unknown ? value : truth(value))

export function compare(operator: Comparison, a: Value, b: Value, { dialect }: TemplateContext): boolean {
  if (operator === '==') return equal(a, b)
  if (operator === '!=') return !equal(a, b)
  if (operator === 'in' || operator === 'not in') return contains(b, a) === (operator === 'in')
  const sign = order(a, b, dialect.python2, operator)
  return operator === '<' ? sign < 0 : operator === '<=' ? sign <= 0 : operator === '>' ? sign > 0 : sign >= 0
}

export function call(callee: Value, args: Value[], keywords: Keywords, render: Render): Value {
  if (callee instanceof Mutator && !render.copies)
    throw new Unsupported('a change to a value through a computed method')
  if (callee instanceof PyObject && callee.call) return render.weigh(callee.call(args, keywords))
  throw typeError(`'${typeName(concrete(callee))}' object is not callable`)
}

export const runtimeError = (message: string): AnsibleError => new AnsibleError(message, 'TemplateRuntimeError')
