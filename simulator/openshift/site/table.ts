import { isSecretName, Masker } from '../../base/secrets'
import { toJs } from '../../values'
import { nameFacts as factsOfName } from '../../world/fresh-host'

/** One host's facts, and a `--facts` file, as plain data. */
export type Facts = Record<string, unknown>
export type FactsTable = Record<string, Facts>

export const isRecord = (value: unknown): value is Facts =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** What lies at a path of keys, where anything does. */
export const dig = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value)

/** These may hold secrets, go stale at once, or are what an earlier install left. */
const LEFT_OUT = /_(env|local|cmdline|date_time|interpreter|interpreter_python)$|_ssh_|^ansible_(veth|vxlan|facts)/

/** Ansible's facts about the machine itself, without secrets. */
export function machineFacts(facts: Facts): Facts {
  const masker = new Masker()
  const kept = Object.entries(facts).filter(
    ([name, value]) =>
      name.startsWith('ansible_') &&
      !LEFT_OUT.test(name) &&
      !isSecretName(name) &&
      // Until the installer has brought libselinux-python, this fact tells only of that.
      (name !== 'ansible_selinux' || /^(en|dis)abled$/.test(String(dig(value, 'status')))),
  )
  return JSON.parse(JSON.stringify(Object.fromEntries(kept)), (_, value: unknown) =>
    typeof value === 'string' ? masker.text(value) : value,
  ) as Facts
}

export const nameFacts = (fqdn: string, nodename = fqdn): Facts => ({
  ...(toJs(factsOfName(fqdn)) as Facts),
  ansible_nodename: nodename,
})

/** A survey leaves these out where it finds none, so one that has any of them speaks for them all. */
const SURVEYED = ['dns', 'services', 'docker_info', 'volume_groups', 'registries', 'repositories']

/** Each host's newer facts over its older ones. A host that has answered since is no longer unreachable. */
export function mergeTables(older: FactsTable, newer: FactsTable): FactsTable {
  const merged = Object.entries(newer).map(([host, facts]) => {
    const stale = ['unreachable', ...(SURVEYED.some((key) => key in facts) ? SURVEYED : [])]
    const kept = Object.entries(older[host] ?? {}).filter(([key]) => !stale.includes(key))
    return [host, { ...Object.fromEntries(kept), ...facts }] as const
  })
  return { ...older, ...Object.fromEntries(merged) }
}
