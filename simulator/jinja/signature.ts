import { AnsibleError } from '../base/errors'
import { concrete, typeError } from '../values/exceptions'
import { isInteger, isNumeric, toNumber } from '../values/numbers'
import { str, typeName } from '../values/repr'
import { Unknown, type Value } from '../values/value'
import type { Keywords, TemplateContext } from './context'

export const NO_KEYWORDS: Keywords = new Map()

/** A filter, a test or a method of `Self`. */
export type Callable<Self = Value> = (self: Self, args: Value[], keywords: Keywords, context: TemplateContext) => Value

export type Table<Self = Value> = Readonly<Record<string, Callable<Self>>>

/** Arguments in the order of the parameters. An optional one that was not given is undefined: give it a default. */
export type Bound = readonly [Value, Value, Value, Value, Value, Value, Value]

/** Binds arguments as Python does. `parameters` reads like `'old new count?'`, where `?` marks an optional one. */
export function takes<Self = Value>(
  parameters: string,
  run: (self: Self, args: Bound, context: TemplateContext) => Value,
): Callable<Self> {
  const written = parameters.split(' ').filter(Boolean)
  const names = written.map((name) => name.replace('?', ''))
  const required = written.filter((name) => !name.endsWith('?'))
  return (self, args, keywords, context) => {
    if (args.length > names.length)
      throw typeError(`function takes at most ${names.length} arguments (${args.length} given)`)
    const bound = keywords.size > 0 ? [...args] : args
    for (const [name, value] of keywords) {
      const index = names.indexOf(name)
      if (index < 0) throw typeError(`got an unexpected keyword argument '${name}'`)
      if (index < args.length) throw typeError(`got multiple values for argument '${name}'`)
      bound[index] = value
    }
    const missing = required.find((_, index) => bound[index] === undefined)
    if (missing) throw typeError(`missing 1 required positional argument: '${missing}'`)
    return run(self, bound as unknown as Bound, context)
  }
}

/** For one without parameters. */
export const plain = <Self = Value>(run: (self: Self, context: TemplateContext) => Value): Callable<Self> =>
  takes<Self>('', (self, _, context) => run(self, context))

export const own = <T>(table: Readonly<Record<string, T>>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined

export function unknownAmong(args: readonly Value[], keywords: Keywords): Unknown | undefined {
  for (const value of keywords.size > 0 ? [...args, ...keywords.values()] : args)
    if (value instanceof Unknown) return value
  return undefined
}

export const filterError = (message: string): AnsibleError => new AnsibleError(message, 'AnsibleFilterError')

export const attributeError = (owner: Value, name: string): AnsibleError =>
  new AnsibleError(`'${typeName(concrete(owner))}' object has no attribute '${name}'`, 'AttributeError')

/** Python's `str(value)` on the control host. */
export const toText = (value: Value, context: TemplateContext): string =>
  typeof value === 'string' ? value : str(value, { python2: context.dialect.python2 })

export function asText(value: Value): string {
  if (typeof value === 'string') return value
  throw typeError(`expected str, not ${typeName(concrete(value))}`)
}

export function asInteger(value: Value): number {
  if (isInteger(value)) return Number(value)
  throw typeError(`'${typeName(concrete(value))}' object cannot be interpreted as an integer`)
}

export function asNumber(value: Value): number {
  if (isNumeric(value)) return toNumber(value)
  throw typeError(`must be real number, not ${typeName(concrete(value))}`)
}

/** The result, or `instead` of the exception that Python would raise. The use of an undefined value still fails. */
export function attempt<T>(run: () => T, instead: (error: AnsibleError) => T): T {
  try {
    return run()
  } catch (error) {
    if (error instanceof AnsibleError && error.type !== 'AnsibleUndefinedVariable') return instead(error)
    throw error
  }
}
