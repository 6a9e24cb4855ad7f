import { pyRepr, UnsafeText, type Value } from '../../values'
import { VaultText } from '../../yaml'
import { expandHosts } from '../addresses'
import type { InventoryChange, Owner } from './changes'
import type { Draft } from './draft'

interface Said {
  readonly variables: Map<string, string>
  /** The groups that hold it directly, other than the two that Ansible adds. */
  readonly groups: Set<string>
}

/** What an inventory says of each group and host, however it is written. */
export type Meaning = Map<string, Said>

const keyOf = ({ kind, name }: Owner): string => `${kind} ${name}`

const shown = (value: Value): string =>
  value instanceof VaultText ? value.ciphertext : value instanceof UnsafeText ? `!unsafe ${value.text}` : pyRepr(value)

const isExplicit = (group: string): boolean => group !== 'all' && group !== 'ungrouped'

export function meaningOf(draft: Draft): Meaning {
  const { groups, hosts } = draft.inventory
  return new Map(
    draft.owners.map((owner) => {
      const above = owner.kind === 'group' ? groups.get(owner.name)!.parents : hosts.get(owner.name)!.groups
      const variables = new Map(draft.settingsOf(owner).map(({ name, value }) => [name, shown(value)]))
      return [keyOf(owner), { variables, groups: new Set(above.filter(isExplicit)) }]
    }),
  )
}

/** Whether the change, and nothing else, lies between the two. It turns `meaning` into what is expected. */
export function isExactly(change: InventoryChange, meaning: Meaning, after: Meaning): boolean {
  expect(change, meaning, after)
  return (
    meaning.size === after.size &&
    [...meaning].every(([key, { variables, groups }]) => {
      const found = after.get(key)
      if (found?.variables.size !== variables.size || found.groups.size !== groups.size) return false
      return (
        [...variables].every(([name, value]) => found.variables.get(name) === value) &&
        [...groups].every((group) => found.groups.has(group))
      )
    })
  )
}

function expect(change: InventoryChange, meaning: Meaning, after: Meaning): void {
  // A new group or host takes up any vars file of its name.
  const ensure = (kind: Owner['kind'], name: string): Said => {
    const key = keyOf({ kind, name })
    if (!meaning.has(key)) meaning.set(key, { variables: new Map(after.get(key)?.variables), groups: new Set() })
    return meaning.get(key)!
  }
  const join = (member: Said, group: string): void => {
    ensure('group', group)
    if (isExplicit(group)) member.groups.add(group)
  }

  switch (change.kind) {
    case 'set':
      return void ensure(change.owner.kind, change.owner.name).variables.set(change.name, shown(change.value))
    case 'assign':
      for (const [key, { variables }] of meaning) {
        if (variables.has(change.name) || after.get(key)?.variables.has(change.name))
          variables.set(change.name, shown(change.value))
      }
      return
    case 'unset':
      return void meaning.get(keyOf(change.owner))?.variables.delete(change.name)
    case 'rename':
      for (const [key, { variables }] of meaning) {
        const value = !change.owner || key === keyOf(change.owner) ? variables.get(change.name) : undefined
        if (value !== undefined && variables.delete(change.name)) variables.set(change.to, value)
      }
      return
    case 'add-host':
      return expandHosts(change.host).names.forEach((host) => join(ensure('host', host), change.group))
    case 'remove-host': {
      const key = keyOf({ kind: 'host', name: change.host })
      const groups = meaning.get(key)?.groups
      if (change.group !== undefined) groups?.delete(change.group)
      if (change.group === undefined || (groups?.size === 0 && !after.has(key))) meaning.delete(key)
      return
    }
    case 'rename-host': {
      const said = meaning.get(keyOf({ kind: 'host', name: change.host }))
      meaning.delete(keyOf({ kind: 'host', name: change.host }))
      return void (said && meaning.set(keyOf({ kind: 'host', name: change.to }), said))
    }
    case 'add-group':
      return join(ensure('group', change.group), change.parent ?? 'all')
  }
}
