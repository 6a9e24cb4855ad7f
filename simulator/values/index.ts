/**
 * Python's values for the layers above. The operations in this folder throw an Unknown that they cannot see past, for
 * a template to catch with `orUnknown`. Those defined here never do, so check `findUnknown` first where it matters.
 */
import { equal, truth } from './compare'
import { iterate as iterateKnown } from './containers'
import { orUnknown } from './exceptions'
import { toJson, UNKNOWN_TEXT, type JsonOptions } from './json'
import { isNumeric, toNumber } from './numbers'
import { repr, str } from './repr'
import { Unknown, type Value } from './value'

export * from './value'
export { isMapping, toDict, type Mapping } from './compare'
export { deepCopy, findUndefined, findUnknown, makeSet } from './containers'
export { orUnknown } from './exceptions'
export { braceFormat, percentFormat } from './format'
export { fromJs, parseJson, toJs, type JsonOptions } from './json'
export { parseKeyValues, splitArguments } from './key-values'
export { literalEval, unescapeText } from './literal'
export { floatRepr, narrow, parseFloating, parseInteger } from './numbers'
export { PyCollection, PyIterator, PySet, tuple } from './objects'
export { compileRegex, expandMatch, regexEscape, regexFindAll, regexMatch, regexSubstitute } from './regex'
export { typeName } from './repr'
export { shellQuote, shellSplit } from './shell'

const SHOWN = { unknown: UNKNOWN_TEXT }

export const pyStr = (value: Value): string => str(value, SHOWN)
export const pyRepr = (value: Value): string => repr(value, SHOWN)
export const dumpJson = (value: Value, options?: JsonOptions): string => toJson(value, { ...SHOWN, ...options })

/** An Unknown counts as true, as any object does. */
export const truthy = (value: Value): boolean => value instanceof Unknown || truth(value)

/** Whether the two are certainly equal. */
export const equals = (a: Value, b: Value): boolean => a === b || orUnknown(() => equal(a, b)) === true

/** The items that a `for` would give; for an Unknown, that alone. A list is given as it is, so copy before changing. */
export const iterate = (value: Value): Value[] => (value instanceof Unknown ? [value] : iterateKnown(value))

/** `boolean()` of Ansible's module_utils, or JavaScript's undefined where that would raise. */
export function toBoolean(value: Value): boolean | undefined {
  if (isNumeric(value)) return toNumber(value) === 1 ? true : toNumber(value) === 0 ? false : undefined
  if (typeof value !== 'string') return undefined
  const word = value.trim().toLowerCase()
  return /^(y|yes|on|1|true|t)$/.test(word) ? true : /^(n|no|off|0|false|f)$/.test(word) ? false : undefined
}
