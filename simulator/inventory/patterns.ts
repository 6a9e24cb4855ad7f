import { AnsibleError } from '../base/errors'
import { regexMatch } from '../values'
import { parseAddress } from './addresses'
import type { Membership } from './model'
import { hasWildcard, wildcardToRegex } from './wildcard'

const SUBSCRIPT = /^(.+)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$/

/** The terms of a pattern. They are parted by commas or, where it has none and is no address, by colons. */
export function splitPattern(pattern: string | readonly string[]): string[] {
  if (typeof pattern !== 'string') return pattern.flatMap(splitPattern)
  const whole = pattern.includes(',') || parseAddress(pattern)
  const terms = whole ? pattern.split(',') : (pattern.match(/(?:[^\s:[\]]|\[[^\]]*\])+/g) ?? [])
  return terms.map((term) => term.trim()).filter(Boolean)
}

/** Unions first, then intersections, then exclusions, wherever each was written. */
export function combineTerms(terms: readonly string[], hostsOf: (term: string) => readonly string[]): string[] {
  const unions = terms.filter((term) => !/^[&!]/.test(term))
  let hosts = [...new Set((unions.length > 0 ? unions : ['all']).flatMap(hostsOf))]
  for (const term of terms.filter((term) => /^[&!]/.test(term))) {
    const named = new Set(hostsOf(term.slice(1)))
    hosts = hosts.filter((host) => named.has(host) === term.startsWith('&'))
  }
  return hosts
}

/** The hosts that a pattern selects, in Ansible's order. The implicit localhost is not among them. Throws AnsibleError. */
export function matchHosts(pattern: string | readonly string[], membership: Membership): string[] {
  const terms = splitPattern(pattern)
  // A bare host name wins over a group of that name, but not after `&` or `!`.
  const bare = new Set(terms)
  return combineTerms(terms, (term) =>
    bare.has(term) && membership.hasHost(term) ? [term] : matchTerm(term, membership),
  )
}

function matchTerm(term: string, membership: Membership): readonly string[] {
  const subscript = term.startsWith('~') ? null : SUBSCRIPT.exec(term)
  if (!subscript) return matchName(term, membership)
  const [, name, index, first, last] = subscript
  const hosts = matchName(name!, membership)
  // Ansible reads `[2:0]` as `[2]`.
  if (index === undefined && (last === '' || Number(last) > 0)) {
    return hosts.slice(Number(first), last === '' ? undefined : Number(last) + 1)
  }
  const host = hosts.at(Number(index ?? first))
  if (host === undefined && hosts.length > 0)
    throw new AnsibleError(`No hosts matched the subscripted pattern '${term}'`)
  return host === undefined ? [] : [host]
}

function matchName(name: string, membership: Membership): readonly string[] {
  if (!name.startsWith('~') && !hasWildcard(name)) {
    const members = membership.members(name)
    if (members && !name.includes('.')) return members
    return [...(members ?? []), ...(membership.hasHost(name) ? [name] : [])]
  }
  const regex = name.startsWith('~') ? name.slice(1) : wildcardToRegex(name)
  const matches = (candidate: string): boolean => regexMatch(regex, candidate) !== null
  try {
    const groups = membership.groupNames().filter(matches)
    return [...groups.flatMap((group) => membership.members(group) ?? []), ...membership.hostNames().filter(matches)]
  } catch (error) {
    throw error instanceof AnsibleError ? new AnsibleError(`Invalid host list pattern: ${name}`) : error
  }
}
