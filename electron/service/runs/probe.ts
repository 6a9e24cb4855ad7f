import { InputError } from '../../../simulator/base/errors'
import { probeById, type Probe } from '../../../simulator/openshift/diagnosis'
import { shellQuote } from '../../../simulator/values/shell'
import { diskFiles } from '../disk-files'
import type { Terminal } from '../terminals'
import type { Workspace } from '../workspaces'
import { inventoryWords, optionWords } from './command-line'
import { connected } from './follow'
import { runInTree } from './in-tree'
import { runSettings } from './settings'
import { snapshotInventory } from './snapshot'
import { controlHostOf } from './standing'

/** The lab's hosts are folders that only its own playbooks can reach. Their names must never go to ssh. */
export const hasPretendHosts = ({ root }: Workspace): boolean => diskFiles.kind(`${root}/roles/lab_hosts`) !== undefined

export function probeNamed(id: string): Probe {
  const probe = probeById(id)
  if (!probe) throw new InputError(`There is no command "${id}".`)
  return probe
}

/** Runs a read-only command on a host through `ansible`, which knows from the inventory how to reach it. */
export async function runProbe(
  workspace: Workspace,
  probe: Probe,
  waiting: string | undefined,
  terminal: Terminal,
): Promise<number> {
  if (workspace.untrusted)
    throw new InputError('These playbooks came in a bundle. Trust them first, by starting a run.')
  if (hasPretendHosts(workspace))
    throw new InputError("The lab's hosts are folders under .lab, so there is nothing to run this on.")
  const [host, settings] = [await connected(controlHostOf(workspace), terminal), runSettings(workspace.id).read()]
  const words = [
    'ansible',
    ...inventoryWords(host, snapshotInventory(workspace.inventories)),
    ...optionWords({ ...settings.options, verbosity: 0 }),
    `-m shell -a ${shellQuote(probe.command)} --`,
    shellQuote(probe.on === 'host' && waiting ? waiting : 'masters[0]'),
  ].join(' ')
  return runInTree(host, settings, terminal, words)
}
