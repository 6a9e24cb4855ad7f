import { AnsibleError } from '../../base/errors'
import { truth } from '../../values/compare'
import { checkListLength } from '../../values/exceptions'
import { PyIterator } from '../../values/objects'
import { Undefined, type Value } from '../../values/value'
import type { TemplateContext } from '../context'
import { getItem } from '../members'

/** A Python generator. It is run at once, but its error waits until the items before it have been read. */
export function generator(origin: string, produce: () => Iterable<Value>): PyIterator {
  const items: Value[] = []
  let size = 0
  try {
    for (const item of produce()) {
      checkListLength((size += Array.isArray(item) ? 1 + item.length : 1))
      items.push(item)
    }
  } catch (error) {
    if (error instanceof AnsibleError) return new PyIterator('generator', items, origin, error)
    throw error
  }
  return new PyIterator('generator', items, origin)
}

export type Getter = (item: Value) => Value

/** Follows a path such as `a.0.b`. */
export function attributeGetter(attribute: Value, context: TemplateContext, fallback: Value = null): Getter {
  if (attribute === null) return (item) => item
  const path =
    typeof attribute === 'string'
      ? attribute.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part))
      : [attribute]
  // Jinja 2.11 ignores a default that is false.
  const hasFallback = context.dialect.since(2, 11) ? fallback !== null : truth(fallback)
  return (item) =>
    path.reduce<Value>((owner, key) => {
      const member = getItem(owner, key, context)
      return hasFallback && member instanceof Undefined ? fallback : member
    }, item)
}

/** Jinja compares text without regard to case unless told otherwise. */
export const folding = (getter: Getter, caseSensitive: Value): Getter =>
  truth(caseSensitive)
    ? getter
    : (item) => {
        const key = getter(item)
        return typeof key === 'string' ? key.toLowerCase() : key
      }
