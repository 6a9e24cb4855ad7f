import { truth } from '../../values/compare'
import { isIterable, iterate } from '../../values/containers'
import { concrete, indexError, valueError } from '../../values/exceptions'
import { isInteger } from '../../values/numbers'
import type { Value } from '../../values/value'
import type { TemplateContext } from '../context'
import { asInteger, asText, filterError, takes, toText, type Table } from '../signature'
import { Twister } from './twister'

/** Gives whole numbers in [0, limit). */
function dice(seed: Value, context: TemplateContext): (limit: number) => number {
  if (seed === null) return (limit) => Math.floor(context.random() * limit)
  const twister = new Twister(isInteger(seed) ? BigInt(seed) : toText(seed, context))
  return (limit) => twister.below(limit)
}

export const RANDOM_FILTERS: Table = {
  random: takes('start? step? seed?', (value, [start = null, step = null, seed = null], context) => {
    const below = dice(seed, context)
    if (isInteger(value)) {
      const [from, stride] = [asInteger(start ?? 0), asInteger(step ?? 1) || 1]
      const count = Math.ceil((Number(value) - from) / stride)
      if (count <= 0 || !Number.isFinite(count)) throw valueError('empty range for randrange()')
      return from + stride * below(count)
    }
    if (!isIterable(concrete(value))) throw filterError('random can only be used on sequences and integers')
    if (truth(start) || truth(step)) throw filterError('start and step can only be used with integer values')
    const items = iterate(value)
    if (items.length === 0) throw indexError('list index out of range')
    return items[below(items.length)] ?? null
  }),
  shuffle: takes('seed?', (value, [seed = null], context) => {
    if (!isIterable(value)) return value
    const [items, below] = [[...iterate(value)], dice(truth(seed) ? seed : null, context)]
    for (let index = items.length - 1; index > 0; index--) {
      const other = below(index + 1)
      ;[items[index], items[other]] = [items[other] ?? null, items[index] ?? null]
    }
    return items
  }),
  random_mac: takes('seed?', (value, [seed = null], context) => {
    const prefix = asText(value).toLowerCase()
    if (!/^[a-f\d]{2}(:[a-f\d]{2}){0,4}$/.test(prefix)) throw filterError(`Invalid value (${prefix}) for random_mac`)
    const drawn = 2 ** 36 + dice(seed, context)(2 ** 40 - 2 ** 36)
    return (prefix + drawn.toString(16).replace(/../g, ':$&')).slice(0, 17)
  }),
}
