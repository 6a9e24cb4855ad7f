import { Dialect } from '../../../simulator/base/dialect'
import { InputError } from '../../../simulator/base/errors'
import { LOCALHOST_NAMES } from '../../../simulator/engine/live-inventory'
import { loadInventory } from '../../../simulator/inventory'
import type { Recording } from '../../../simulator/recording'
import { Loader } from '../../../simulator/yaml'
import { diskFiles } from '../disk-files'
import { requestFor, type Workspace } from '../workspaces'

/** Undefined where the inventory cannot be read just now. */
export async function hostsOf(workspace: Workspace): Promise<ReadonlySet<string> | undefined> {
  const { inventories, vaultPasswords } = await requestFor(workspace)
  try {
    const loader = new Loader(diskFiles, { vaultPasswords })
    return new Set(loadInventory(inventories, loader, { dialect: new Dialect() }).hosts.keys())
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** Whether the run reached hosts, and none of them is one of these. It then says nothing of how far this install got. */
export function ranElsewhere({ tasks }: Recording, hosts: ReadonlySet<string>): boolean {
  const reached = tasks.flatMap(({ results }) => [...results.keys()]).filter((host) => !LOCALHOST_NAMES.has(host))
  return reached.length > 0 && !reached.some((host) => hosts.has(host))
}
