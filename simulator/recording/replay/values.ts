import { MASK } from '../../base/secrets'
import { fromJs, isDict, pyStr, PyFloat, toBoolean, Unknown, type Dict, type Value } from '../../values'
import { isJsonObject, type Json, type JsonObject, type ResultEvent } from '../format'

export type Rewrite = (text: string) => string

const MAX_DEPTH = 100
const LEFT_OUT = new Unknown('a secret that the recording leaves out')

/** Whether a recorded value could be this one. A masked secret and an unknown value could be anything. */
function couldBe(recorded: Json | undefined, value: Value, rewrite: Rewrite): boolean {
  if (value instanceof Unknown) return true
  if (typeof recorded === 'string' && (recorded.includes(MASK) || recorded.includes('{{'))) return true
  if (Array.isArray(recorded)) {
    return (
      Array.isArray(value) &&
      value.length === recorded.length &&
      value.every((item, at) => couldBe(recorded[at], item, rewrite))
    )
  }
  if (isJsonObject(recorded)) {
    const entries = isDict(value) && value.size === Object.keys(recorded).length ? [...value] : undefined
    return entries?.every(([key, item]) => couldBe(recorded[pyStr(key)], item, rewrite)) ?? false
  }
  if (typeof recorded === 'boolean') return toBoolean(value) === recorded
  if (value instanceof PyFloat) return Number(recorded) === value.value
  return recorded === value || rewrite(String(recorded)).trim() === pyStr(value).trim()
}

/** Ansible adds arguments of its own and drops omitted ones, so only those on both sides are compared. */
export const sameArguments = (recorded: JsonObject, args: Dict, rewrite: Rewrite): boolean =>
  Object.entries(recorded).every(([name, value]) => {
    const current = args.get(name)
    return current === undefined || couldBe(value, current, rewrite)
  })

/** A loop item is found by what it is. A log prints a label, which `loop_control` may have chosen, so there it may go by its place. */
export function findItem(
  items: readonly ResultEvent[],
  { index, item }: { readonly index: number; readonly item: Value },
  rewrite: Rewrite,
  byPlace: boolean,
): ResultEvent | undefined {
  const fits = (event: ResultEvent | undefined): boolean =>
    event !== undefined && (event.noLog === true || couldBe(event.item ?? null, item, rewrite))
  return fits(items[index]) ? items[index] : (items.find(fits) ?? (byPlace ? items[index] : undefined))
}

/**
 * A recorded result or set of facts as the simulator's values. An entry with a secret in it is taken from `modelled`
 * where that has one, and otherwise has an Unknown in the secret's place.
 */
export function toValues(recorded: JsonObject, rewrite: Rewrite, modelled: Dict): Dict {
  let masked: boolean
  const convert = (value: Json, depth: number): Value => {
    if (depth > MAX_DEPTH || (typeof value === 'string' && value.includes(MASK))) {
      masked = true
      return LEFT_OUT
    }
    if (Array.isArray(value)) return value.map((item) => convert(item, depth + 1))
    if (isJsonObject(value)) return new Map(Object.entries(value).map(([key, item]) => [key, convert(item, depth + 1)]))
    return typeof value === 'string' ? rewrite(value) : fromJs(value)
  }
  return new Map(
    Object.entries(recorded).map(([name, value]) => {
      masked = false
      const converted = convert(value, 0)
      return [name, masked ? (modelled.get(name) ?? converted) : converted]
    }),
  )
}
