import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { InputError } from '../../../simulator/base/errors'
import { basename, join, relativeTo } from '../../../simulator/base/paths'
import { parseEvent } from '../../../simulator/recording'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { adoptRuns, type ForeignRun } from '../runs/adopt'
import { FILES, type Attempt } from '../runs/attempt'
import type { PlanStep } from '../runs/phase-state'
import { errorIn, exitStatusIn } from '../runs/settle'
import { snapshotInventory } from '../runs/snapshot'
import { inventoryFolders, workspaceFolder, type Workspace } from '../workspaces'
import { unpack } from './archive'

/** Of the archive's layout. carried.sh writes it into the file `version`. */
const VERSION = 1

/** The inventory as the control host had it, each file under the name of the user's own that it stands for. */
function inventoryIn(folder: string, workspace: Workspace): NonNullable<ForeignRun['script']>['inventory'] {
  const copies = join(folder, FILES.inventory, '0')
  if (!diskFiles.kind(copies)) return { version: '', files: [] }
  const [[source = ''], [home = '']] = [workspace.inventories, inventoryFolders(workspace)]
  const { files, version } = snapshotInventory([copies])
  const own = (name: string): string =>
    diskFiles.kind(source) === 'file' && basename(name) === name ? source : join(home, name)
  return { version, files: files.map(({ path, copy }) => ({ path: own(relativeTo(copies, path)), copy })) }
}

const textIn = (folder: string, name: string): string =>
  diskFiles.kind(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : ''

function runIn(folder: string, workspace: Workspace, source: string): ForeignRun {
  const lines = textIn(folder, FILES.recording).split('\n').filter(Boolean)
  return {
    events: lines.flatMap((line) => parseEvent(line, join(folder, FILES.recording)) ?? []),
    source,
    script: {
      playbook: textIn(folder, 'playbook').trim(),
      exit: exitStatusIn(folder),
      error: errorIn(folder),
      inventory: inventoryIn(folder, workspace),
      fill(attempt) {
        for (const name of [FILES.output, FILES.inventory].filter((name) => diskFiles.kind(join(folder, name)))) {
          cpSync(join(folder, name), join(attempt, name), { recursive: true, dereference: true })
        }
      },
    },
  }
}

/** Takes in the archive that the exported script made. */
export async function importCarriedRuns(
  workspace: Workspace,
  plan: readonly PlanStep[],
  archive: string,
): Promise<Attempt[]> {
  const scratch = toSimulatorPath(mkdtempSync(join(workspaceFolder(workspace.id), '.import-')))
  try {
    await unpack(archive, scratch)
    if (Number(textIn(scratch, 'version')) > VERSION)
      throw new InputError(`${archive} was made by the script of a newer Phasecast. Upgrade to import it.`)
    const folders = diskFiles
      .list(scratch)
      .map((name) => join(scratch, name))
      .filter((folder) => diskFiles.kind(join(folder, 'playbook')) === 'file')
    if (folders.length === 0) throw new InputError(`${archive} holds no runs of an exported script.`)
    return await adoptRuns(
      workspace,
      plan,
      folders.map((folder) => runIn(folder, workspace, archive)),
    )
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
