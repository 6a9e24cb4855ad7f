import { AnsibleError } from '../../base/errors'
import { iterate, PyObject, pyStr, typeName, Unknown, type Value, isDict } from '../../values'

/** An unknown term is thrown, and makes the whole lookup unknown. */
export function known(term: Value): Value {
  if (term instanceof Unknown) throw term
  return term
}

export function textOf(term: Value): string {
  if (typeof known(term) === 'string') return pyStr(term)
  throw new AnsibleError(`expected text, and not ${typeName(term)}`, 'TypeError')
}

/** Opens lists by one level. An unknown item stays as one item. */
export const flattenOnce = (terms: readonly Value[]): Value[] =>
  terms.flatMap((term) => (Array.isArray(term) ? term : [term]))

/** Ansible's `listify_lookup_plugin_terms`, for a term that is already templated. */
export function listify(term: Value): Value[] {
  if (typeof term === 'string') return [term.trim()]
  return Array.isArray(known(term)) || isDict(term) || term instanceof PyObject ? iterate(term) : [term]
}
