import { isDict, pyStr, type Value } from '../../values'
import { at } from './manifest'

const STEP = /\.((?:[^.[\\]|\\.)+)|\[(\*|\d+)\]|\[\?\(@\.([\w.]+)\s*==\s*"?([^")]*)"?\)\]/gy

/** The one expression of `-o jsonpath={...}`, printed as oc prints it. Undefined for any richer template. */
export function printJsonPath(template: string, document: Value): string | undefined {
  const expression = /^\{\s*([^{}]*?)\s*\}$/.exec(template)?.[1] ?? ''
  const steps = [...expression.matchAll(STEP)]
  if (expression === '' || steps.map(([text]) => text).join('') !== expression) return undefined
  let values = [document]
  for (const [, key, index, field, wanted] of steps) {
    values = values.flatMap((value): Value[] => {
      if (key !== undefined) {
        const found = at(value, key.replace(/\\(.)/g, '$1'))
        return found === undefined ? [] : [found]
      }
      const items = Array.isArray(value) ? value : isDict(value) ? [...value.values()] : []
      if (field !== undefined) return items.filter((item) => pyStr(at(item, ...field.split('.')) ?? null) === wanted)
      return index === '*' ? items : items.slice(Number(index), Number(index) + 1)
    })
  }
  return values.map(pyStr).join(' ')
}
