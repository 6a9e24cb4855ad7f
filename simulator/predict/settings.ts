import { settingsFor, type Setting } from '../inventory'
import type { Inputs } from './inputs'

/** All that the user sets: in the inventory, in the group_vars and host_vars beside it, and with `-e`. */
export function settingsOf({ inventory, loader, extraVars }: Inputs): Setting[] {
  return [
    ...[...inventory.groups.keys()].flatMap((name) => settingsFor(inventory, 'group', name, loader)),
    ...[...inventory.hosts.keys()].flatMap((name) => settingsFor(inventory, 'host', name, loader)),
    ...extraVars,
  ]
}
