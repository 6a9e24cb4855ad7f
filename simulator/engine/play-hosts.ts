import { AnsibleError, InputError } from '../base/errors'
import { matchHosts } from '../inventory'
import { asList, type Play } from '../playbook'
import { findUnknown, pyStr } from '../values'
import type { Value } from '../values/value'
import type { Scope } from './scope'

export function playPatterns({ keywords }: Play, scope: Scope): string[] {
  const given = scope.template(keywords.get('hosts') ?? null)
  const unknown = findUnknown(given)
  if (unknown) scope.state.incomplete ??= scope.state.cannot(`a play whose hosts depend on ${unknown.reason}`).reason
  else if (asList(given).length === 0) throw new AnsibleError('Hosts list cannot be empty - please check your playbook')
  return unknown ? [] : asList(given).map(pyStr)
}

const ORDERS: Readonly<Record<string, (hosts: string[]) => string[]>> = {
  sorted: (hosts) => hosts.sort(),
  reverse_sorted: (hosts) => hosts.sort().reverse(),
  reverse_inventory: (hosts) => hosts.reverse(),
}

/** The hosts that match a play's patterns and `--limit`, in the play's order. */
export function selectHosts(play: Play, patterns: string[], scope: Scope): string[] {
  const { inventory, options, groups } = scope.state
  for (const name of patterns.flatMap((pattern) => pattern.match(/[\w.-]+/g) ?? [])) {
    if (!inventory.hasHost(name)) groups.get(name)
  }
  let hosts = patterns.length > 0 ? [...matchHosts(patterns, inventory)] : []
  if (options.limit) {
    const allowed = new Set(matchHosts(options.limit, inventory))
    if (allowed.size === 0) throw new InputError(`--limit ${options.limit} matches no host of the inventory`)
    hosts = hosts.filter((host) => allowed.has(host))
  }
  return ORDERS[pyStr(scope.template(play.keywords.get('order') ?? null))]?.(hosts) ?? hosts
}

/** Splits the hosts by `serial`, whose last size repeats. */
export function inBatches<T>(hosts: readonly T[], serial: Value): T[][] {
  const sizes = asList(serial).map((size) => {
    const text = pyStr(size)
    const number = text.endsWith('%') ? Math.trunc((parseInt(text, 10) / 100) * hosts.length) || 1 : parseInt(text, 10)
    if (Number.isNaN(number) && !findUnknown(size))
      throw new AnsibleError(`the field 'serial' has an invalid value (${text})`)
    return number
  })
  const batches: T[][] = []
  for (let start = 0; start < hosts.length;) {
    const size = sizes[Math.min(batches.length, sizes.length - 1)] ?? 0
    const end = size > 0 ? start + size : hosts.length
    batches.push(hosts.slice(start, end))
    start = end
  }
  return batches
}
