import type { Inventory } from '../../inventory'
import { pyStr } from '../../values'
import { listed } from '../rules/rule'
import type { Imported } from './import'
import { dig, type Facts, type FactsTable } from './table'

const OWN_KEYS = ['*', 'localhost']
/** Such as `ansible_factsweb1` or `s1_web1`: the fact cache may put a prefix before the host. */
const CACHE_PREFIX = /^(s\d_)?(ansible_facts_?)?/

/** Each host by the names that can only mean it: its own, the one that it is reached at, and its short name. */
function hostsByName({ hosts }: Inventory): Map<string, string | undefined> {
  const byName = new Map<string, string | undefined>()
  for (const { name, settings } of hosts.values()) {
    const reachedAt = settings.filter((setting) => /^ansible_(ssh_)?host$/.test(setting.name))
    const names = [name, name.replace(/(?<=[a-z].*)\..*/i, ''), ...reachedAt.map(({ value }) => pyStr(value))]
    for (const key of new Set(names.map((one) => one.toLowerCase())))
      byName.set(key, byName.has(key) ? undefined : name)
  }
  return byName
}

const namesIn = (key: string, facts: Facts): unknown[] => [
  key.replace(CACHE_PREFIX, ''),
  facts.ansible_fqdn,
  dig(facts, 'ansible_default_ipv4', 'address'),
  facts.ansible_hostname,
]

/** Files the facts under the inventory's names, since they may have been gathered by address or by a short name. */
export function matchToInventory({ table, notes }: Imported, inventory: Inventory): Imported {
  const byName = hostsByName(inventory)
  const matched: FactsTable = {}
  const strangers: string[] = []
  for (const [key, facts] of Object.entries(table)) {
    const isKnown = inventory.hosts.has(key) || OWN_KEYS.includes(key)
    const other = namesIn(key, facts)
      .map((name) => byName.get(String(name).toLowerCase()))
      .find((host) => host !== undefined && !Object.hasOwn(table, host) && !Object.hasOwn(matched, host))
    if (!isKnown && other === undefined) strangers.push(key)
    matched[isKnown ? key : (other ?? key)] = facts
  }
  const note = `The inventory has no host ${listed(strangers)}. The facts are kept in case it gets one.`
  return { table: matched, notes: [...notes, ...(strangers.length > 0 ? [note] : [])] }
}
