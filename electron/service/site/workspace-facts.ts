import type { FactsTable } from '../../../simulator/openshift/site'
import { makePrivateFolder } from '../store'
import { getWorkspace, updateWorkspace, workspaceFolder } from '../workspaces'
import { readFactsFile, writeFactsFile } from './facts-file'

/** A workspace's own two facts files, the one that wins last. */
const KINDS = ['imported', 'typed'] as const
export type FactsKind = (typeof KINDS)[number]

export const siteFolder = (workspace: string): string => `${workspaceFolder(workspace)}/site`

const pathOf = (workspace: string, kind: FactsKind): string => `${siteFolder(workspace)}/${kind}-facts.json`

/** A file that the user has taken out of the workspace's settings counts as empty. */
export const ownFacts = (workspace: string, kind: FactsKind): FactsTable =>
  getWorkspace(workspace).facts.includes(pathOf(workspace, kind)) ? readFactsFile(pathOf(workspace, kind)) : {}

export async function changeOwnFacts(
  workspace: string,
  kind: FactsKind,
  change: (table: FactsTable) => FactsTable,
): Promise<void> {
  makePrivateFolder(siteFolder(workspace))
  await updateWorkspace(workspace, (settings) => {
    const [path, all] = [pathOf(workspace, kind), KINDS.map((one) => pathOf(workspace, one))]
    writeFactsFile(path, change(settings.facts.includes(path) ? readFactsFile(path) : {}))
    const own = all.filter((one) => one === path || settings.facts.includes(one))
    settings.facts = [...settings.facts.filter((one) => !all.includes(one)), ...own]
  })
}
