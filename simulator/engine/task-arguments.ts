import { AnsibleError, UndefinedError } from '../base/errors'
import { asList, shortName, type Task } from '../playbook'
import { parseKeyValues } from '../values/key-values'
import { pyStr, toBoolean, truthy } from '../values'
import { isDict, Unknown, type Dict, type Value } from '../values/value'
import { needsTemplating } from './definitions'
import type { Scope } from './scope'
import { OMIT } from './state'

/** Only the mappings of the task's own text are searched at depth: a variable's value may be large and is shared. */
function withoutOmitted(written: Value | undefined, value: Value): Value {
  if (written === value || typeof value !== 'object') return value
  if (Array.isArray(value))
    return Array.isArray(written) ? value.map((item, index) => withoutOmitted(written[index], item)) : value
  if (!isDict(value)) return value
  let changed: Dict | undefined
  for (const [key, item] of value) {
    const kept = isDict(written) ? withoutOmitted(written.get(key), item) : item
    if (item === OMIT) (changed ??= new Map(value)).delete(key)
    else if (kept !== item) (changed ??= new Map(value)).set(key, kept)
  }
  return changed ?? value
}

function explainUndefined<T>(prefix: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw error instanceof UndefinedError ? new UndefinedError(`${prefix} The error was: ${error.message}`) : error
  }
}

/** Works out the value of a keyword or a connection setting, and words an undefined variable in it as Ansible does. */
export const asField = <T>(name: string, work: () => T): T =>
  explainUndefined(`The field '${name}' has an invalid value, which includes an undefined variable.`, work)

function moduleDefaults({ context, node }: Task, scope: Scope): [Value, Value][] {
  return asList(scope.template(context.keywords.get('module_defaults') ?? null))
    .filter(isDict)
    .flatMap((defaults) => [...defaults])
    .flatMap(([name, args]) => (shortName(pyStr(name)) === node.action && isDict(args) ? [...args] : []))
}

export function templateArguments(task: Task, scope: Scope): Dict {
  const { args, argsTemplate } = task.node
  return explainUndefined('The task includes an option with an undefined variable.', () => {
    const own = withoutOmitted(args, scope.template(args)) as Dict
    if (argsTemplate === undefined && !task.context.keywords.has('module_defaults')) return own
    const more = scope.template(argsTemplate ?? null)
    const extra = typeof more === 'string' ? parseKeyValues(more) : isDict(more) ? more : []
    return new Map([...moduleDefaults(task, scope), ...extra, ...own].filter(([, value]) => value !== OMIT))
  })
}

/** A keyword's value for this host, templated. */
export function keyword({ node, context }: Task, name: string, scope: Scope): Value | undefined {
  const written = node.keywords.get(name) ?? context.keywords.get(name)
  if (written === undefined || !needsTemplating(written)) return written
  const value = asField(name, () => scope.template(written))
  return value === OMIT ? undefined : value
}

export function flag(task: Task, name: string, scope: Scope): boolean {
  const value = keyword(task, name, scope)
  return value !== undefined && !(value instanceof Unknown) && (toBoolean(value) ?? truthy(value))
}

/** For a keyword that must be known even where the task has already failed. */
export function flagOrFalse(task: Task, name: string, scope: Scope): boolean {
  try {
    return flag(task, name, scope)
  } catch (error) {
    if (error instanceof AnsibleError) return false
    throw error
  }
}

export function integer(task: Task, name: string, scope: Scope, fallback: number): number {
  const value = keyword(task, name, scope)
  return value === undefined || value === null || value instanceof Unknown ? fallback : toInteger(name, value)
}

export function toInteger(name: string, value: Value): number {
  const number = Number(pyStr(value))
  if (pyStr(value).trim() !== '' && !Number.isNaN(number)) return Math.trunc(number)
  throw new AnsibleError(
    `the field '${name}' has an invalid value (${pyStr(value)}), and could not be converted to an int.`,
  )
}

/** Templates the keywords that change nothing in a simulation, since an error in one still fails the task. */
export function checkOtherKeywords(task: Task, scope: Scope): void {
  for (const name of ['become', 'become_user', 'remote_user']) keyword(task, name, scope)
  integer(task, 'delay', scope, 0)
  for (const environment of task.context.environment) asField('environment', () => scope.template(environment))
}
