import { InventoryVariables } from '../../simulator/engine/inventory-variables'
import { LiveInventory } from '../../simulator/engine/live-inventory'
import { settingsFor, type Inventory } from '../../simulator/inventory'
import type { Loader } from '../../simulator/yaml'
import { valuesOf } from './support'

type Variables = (kind: 'group' | 'host', name: string) => object

function listing({ groups, hosts }: Inventory, variables: Variables) {
  const hostvars = Object.fromEntries([...hosts.keys()].map((name) => [name, variables('host', name)]))
  const bodies = [...groups.values()].map(({ name, hosts, children }) => [
    name,
    { hosts: name === 'all' ? [] : hosts, children, vars: variables('group', name) },
  ])
  return tidy({ ...Object.fromEntries(bodies), _meta: { hostvars } })
}

/** As `ansible-inventory --list --export`: each value where it is set. */
export const exported = (inventory: Inventory, loader: Loader) =>
  listing(inventory, (kind, name) => valuesOf(settingsFor(inventory, kind, name, loader)))

/** As `ansible-inventory --list`: for each host, the values that win. */
export function listed(inventory: Inventory, loader: Loader) {
  const variables = new InventoryVariables(new LiveInventory(inventory), loader)
  const settingsOf = (host: string) => variables.of(host, undefined, new Map()).all()
  return listing(inventory, (kind, name) =>
    kind === 'host' ? valuesOf(settingsOf(name).flatMap(({ setting }) => setting ?? [])) : {},
  )
}

/** Without empty parts, and with sorted names, since Ansible 2.9 sorts them and later ones do not. */
export function tidy({ _meta, ...groups }) {
  const withoutEmpty = (entries) => Object.fromEntries(entries.filter(([, value]) => Object.keys(value).length > 0))
  const bodies = Object.entries(groups).map(([name, { hosts = [], children = [], vars = {} }]) => [
    name,
    withoutEmpty(Object.entries({ hosts: [...hosts].sort(), children: [...children].sort(), vars })),
  ])
  return { ...withoutEmpty(bodies), _meta: { hostvars: withoutEmpty(Object.entries(_meta.hostvars)) } }
}
