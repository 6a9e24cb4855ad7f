import { AnsibleError, LimitError, UndefinedError } from '../base/errors'
import { Undefined, Unknown, type Value } from './value'

export const typeError = (message: string): AnsibleError => new AnsibleError(message, 'TypeError')
export const valueError = (message: string): AnsibleError => new AnsibleError(message, 'ValueError')
export const keyError = (message: string): AnsibleError => new AnsibleError(message, 'KeyError')
export const indexError = (message: string): AnsibleError => new AnsibleError(message, 'IndexError')

/** For an operation that needs the value itself. An Unknown is thrown, for `orUnknown` to catch. */
export function concrete<T extends Value>(value: T): Exclude<T, Undefined | Unknown> {
  if (value instanceof Unknown) throw value
  if (value instanceof Undefined) throw new UndefinedError(value.message)
  return value as Exclude<T, Undefined | Unknown>
}

/** The result, or the Unknown that stood in its way. */
export function orUnknown<T>(compute: () => T): T | Unknown {
  try {
    return compute()
  } catch (thrown) {
    if (thrown instanceof Unknown) return thrown
    throw thrown
  }
}

const MAX_TEXT_LENGTH = 20_000_000
const MAX_LIST_LENGTH = 2_000_000
export const MAX_NESTING = 200

const within =
  (limit: number, what: string) =>
  (size: number): void => {
    if (size > limit) throw new LimitError(`A value has more than ${limit.toLocaleString('en')} ${what}`)
  }

export const checkTextLength = within(MAX_TEXT_LENGTH, 'characters')
export const checkListLength = within(MAX_LIST_LENGTH, 'items')
export const checkNesting = within(MAX_NESTING, 'levels of nesting')
