import { AnsibleError } from '../base/errors'
import { settingsFor } from '../inventory'
import type { Inventory, Setting } from '../inventory/model'
import { isDict, toJs, Unknown, UnsafeText, type Value } from '../values'
import { VaultText, type Loader } from '../yaml'
import type { InventorySnapshot, Json, JsonObject } from './format'

/** Damaged text troubles Ansible only once a task reads it. */
function revealed(text: VaultText): Value {
  try {
    return text.reveal()
  } catch (error) {
    if (error instanceof AnsibleError) return new Unknown('a damaged vault value')
    throw error
  }
}

/** As JSON can hold it, with vault values opened. */
export function plain(value: Value): Json {
  if (value instanceof VaultText) return plain(revealed(value))
  if (value instanceof UnsafeText) return value.text
  if (Array.isArray(value)) return Array.from(value, plain)
  if (isDict(value)) return Object.fromEntries([...value].map(([key, entry]) => [String(toJs(key)), plain(entry)]))
  return toJs(value) as Json
}

const variablesOf = (settings: readonly Setting[]): JsonObject =>
  Object.fromEntries(settings.map(({ name, value }) => [name, plain(value)]))

/** The inventory in the shape that the recorder gives it, secrets and all. */
export function snapshotOf(inventory: Inventory, extraVars: readonly Setting[], loader: Loader): InventorySnapshot {
  const variables = (kind: 'group' | 'host', name: string): JsonObject =>
    variablesOf(settingsFor(inventory, kind, name, loader))
  return {
    groups: Object.fromEntries(
      [...inventory.groups].map(([name, group]) => [
        name,
        { hosts: [...group.hosts], children: [...group.children], vars: variables('group', name) },
      ]),
    ),
    hosts: Object.fromEntries([...inventory.hosts.keys()].map((name) => [name, variables('host', name)])),
    extraVars: variablesOf(extraVars),
  }
}
