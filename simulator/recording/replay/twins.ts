import { isJsonObject, type Json, type JsonObject } from '../format'
import type { InventoryView } from './inventory-view'

/** Facts that tell one machine from another. For a new host they are the model's to give. */
const IDENTITY =
  /^ansible_(fqdn|hostname|nodename|domain|interfaces|default_ipv[46]|all_ipv[46]_addresses|machine_id|product_(uuid|serial)|ssh_host_key.*)$/

/** Finds, for a host that a recording lacks, a recorded one in the same groups. */
export class Twins {
  private readonly byRoles = new Map<string, string[]>()
  private readonly found = new Map<string, string | undefined>()

  constructor(
    private readonly then: InventoryView,
    private readonly now: InventoryView,
    recordedHosts: Iterable<string>,
  ) {
    for (const host of recordedHosts) {
      if (!then.hosts.has(host)) continue
      const roles = then.groupsOf(host).join()
      this.byRoles.get(roles)?.push(host)
      if (!this.byRoles.has(roles)) this.byRoles.set(roles, [host])
    }
  }

  /** Of several, the one whose own variables are most like the host's, since those tell infra from compute. */
  of(host: string): string | undefined {
    if (this.found.has(host)) return this.found.get(host)
    const own = this.now.hosts.get(host)
    let [twin, best] = [undefined as string | undefined, -1]
    for (const candidate of own ? (this.byRoles.get(this.now.groupsOf(host).join()) ?? []) : []) {
      const theirs = this.then.hosts.get(candidate) ?? {}
      const likeness = Object.entries(own ?? {}).filter(([name, value]) => value === theirs[name]).length
      if (likeness > best) [twin, best] = [candidate, likeness]
    }
    this.found.set(host, twin)
    return twin
  }
}

/** A twin's facts without its names and addresses, and without the interfaces that bear them. */
export const lentFacts = (facts: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(facts).filter(
      ([name, value]) => !IDENTITY.test(name) && !(isJsonObject(value) && ('macaddress' in value || 'ipv4' in value)),
    ),
  )

export interface Identity {
  readonly name: string
  readonly fqdn?: string
  readonly address?: string
}

export function recordedIdentity(name: string, facts: JsonObject = {}): Identity {
  const text = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined)
  const route = facts.ansible_default_ipv4
  return { name, fqdn: text(facts.ansible_fqdn), address: text(isJsonObject(route) ? route.address : undefined) }
}

const shortName = ({ fqdn, name }: Identity): string | undefined => /^[a-z][\w-]*(?=\.|$)/i.exec(fqdn ?? name)?.[0]

/** Rewrites a twin's text for another host. A short name is swapped only as a whole text, since `master` is a word. */
export function swapper(from: Identity, to: Identity): (text: string) => string {
  const pairs = new Map<string, string>()
  for (const field of ['address', 'fqdn', 'name'] as const) {
    const [old, current] = [from[field], to[field]]
    if (old && current) pairs.set(old, current)
  }
  return (text) => {
    if (text === shortName(from)) return shortName(to) ?? text
    return text.replace(/[\w.-]*\w/g, (word) => {
      for (const [old, current] of pairs) {
        // Pods are named after their node: `proxy-web1.example.com`.
        if (word === old || (old.includes('.') && word.endsWith(`-${old}`))) return word.slice(0, -old.length) + current
      }
      return word
    })
  }
}
