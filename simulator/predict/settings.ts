import { loadVarsFolder, type Setting } from '../inventory'
import type { Inputs } from './inputs'

/** All that the user sets: in the inventory, in the group_vars and host_vars beside it, and with `-e`. */
export function settingsOf({ inventory, loader, extraVars }: Inputs): Setting[] {
  const of = (
    kind: 'group' | 'host',
    { name, settings }: { name: string; settings: readonly Setting[] },
  ): Setting[] => [...settings, ...inventory.folders.flatMap((folder) => loadVarsFolder(folder, kind, name, loader))]
  return [
    ...[...inventory.groups.values()].flatMap((group) => of('group', group)),
    ...[...inventory.hosts.values()].flatMap((host) => of('host', host)),
    ...extraVars,
  ]
}
