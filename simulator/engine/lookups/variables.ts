import { AnsibleError, UndefinedError } from '../../base/errors'
import { combineTerms, splitPattern } from '../../inventory'
import { compileRegex, isMapping, iterate, pyStr, typeName, type Value } from '../../values'
import type { Lookup } from '../plugins'
import { flattenOnce, known, textOf } from './terms'

function identifier(term: Value): string {
  if (typeof known(term) === 'string') return pyStr(term)
  throw new AnsibleError(
    `Invalid setting identifier, "${pyStr(term)}" is not a string, its a <class '${typeName(term)}'>`,
  )
}

const vars: Lookup = (terms, keywords, { variables }) =>
  terms.map(identifier).map((name) => {
    const fallback = keywords.get('default') ?? null
    try {
      const value = variables.get(name)
      if (value === undefined) throw new UndefinedError(`No variable found with this name: ${name}`)
      return value
    } catch (error) {
      if (error instanceof UndefinedError && fallback !== null) return fallback
      throw error
    }
  })

const varnames: Lookup = (terms, _, { variables }) =>
  terms.map(identifier).flatMap((pattern) => variables.keys().filter((name) => name.search(compileRegex(pattern)) >= 0))

const env: Lookup = (terms, _, { control }) =>
  terms.map(textOf).map((term) => control.environment(term.trim().split(/\s/)[0]!) ?? '')

/** Ansible 2.9 matches only whole names here: no wildcards, subscripts or regular expressions. */
const inventoryHostnames: Lookup = (terms, _, { variables }) => {
  const groups = variables.get('groups')
  const members = (name: string): string[] | undefined => {
    const hosts = isMapping(groups) ? groups.get(name) : undefined
    return hosts === undefined ? undefined : iterate(hosts).map(pyStr)
  }
  const hostsOf = (name: string): string[] => members(name) ?? members('all')?.filter((host) => host === name) ?? []
  return [...new Set(terms.flatMap((term) => combineTerms(splitPattern(flattenOnce([term]).map(textOf)), hostsOf)))]
}

export const VARIABLE_LOOKUPS: Readonly<Record<string, Lookup>> = {
  env,
  inventory_hostnames: inventoryHostnames,
  varnames,
  vars,
}
