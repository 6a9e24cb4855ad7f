import { AnsibleError, UndefinedError } from '../base/errors'
import { evaluateCondition, isTemplate, templateText } from '../jinja'
import { truthy } from '../values'
import { Unknown, type Value } from '../values/value'
import type { Scope } from './scope'

const IDENTIFIER = /^[_A-Za-z]\w*$/
const DEFINED_TEST = /(hostvars\[.+\]|\w+)\s+(not\s+is|is|is\s+not)\s+(defined|undefined)/g

/** Where a condition trips over a variable that it also tests with `is defined`, Ansible lets that test decide. */
function byDefinedTest(source: string, error: UndefinedError): boolean {
  const missing = /'(hostvars\[.+\]|\w+)' is undefined/.exec(error.message)?.[1]
  for (const [, name, verb = '', state] of source.matchAll(DEFINED_TEST)) {
    if (name === missing) return verb.includes('not') === (state === 'defined')
  }
  throw new UndefinedError(`error while evaluating conditional (${source}): ${error.message}`)
}

function decide(source: string, scope: Scope): boolean | Unknown {
  try {
    // Up to 2.9 a bare variable's text is itself evaluated, which is how the string "false" comes to be false.
    const bare = !scope.dialect.since(2, 10) && IDENTIFIER.test(source) ? scope.resolve(source) : undefined
    const value = bare !== undefined ? bare : isTemplate(source) ? templateText(source, scope) : source
    if (value instanceof Unknown) return value
    return typeof value === 'string' && value !== '' ? evaluateCondition(value, scope) : truthy(value)
  } catch (error) {
    if (error instanceof UndefinedError) return byDefinedTest(source, error)
    throw error
  }
}

export class ConditionError extends AnsibleError {
  constructor(
    source: string,
    readonly cause: AnsibleError,
  ) {
    super(`The conditional check '${source}' failed. The error was: ${cause.message}`)
  }
}

const keys = new Map<string, string>()

/** Conditions and templates share one table of evaluations, so a condition's key has a mark that no template has. */
function keyOf(source: string): string {
  let key = keys.get(source)
  if (key === undefined) keys.set(source, (key = `\0${source}`))
  return key
}

function holds(condition: Value, scope: Scope): boolean | Unknown {
  if (condition === null || condition === '') return true
  if (typeof condition !== 'string') return condition instanceof Unknown ? condition : truthy(condition)
  try {
    return scope.expression(keyOf(condition), true, () => decide(condition, scope)) as boolean | Unknown
  } catch (error) {
    throw error instanceof AnsibleError ? new ConditionError(condition, error) : error
  }
}

/** Whether all hold. After one that is unknown, a later one may still be false, and an error is no longer certain. */
export function allHold(conditions: readonly Value[], scope: Scope): boolean | Unknown {
  let unknown: Unknown | undefined
  for (const condition of conditions) {
    try {
      const result = holds(condition, scope)
      if (result === false) return false
      if (result !== true) unknown ??= result
    } catch (error) {
      if (unknown && error instanceof AnsibleError) return unknown
      throw error
    }
  }
  return unknown ?? true
}
