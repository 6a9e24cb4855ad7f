import type { RecordingEvent } from '../../../simulator/recording'
import { diskFiles } from '../../service/disk-files'
import { adoptRuns } from '../../service/runs/adopt'
import { listAttempts } from '../../service/runs/history'
import { endsUnfinished } from '../../service/runs/import-runs'
import { describeRemaining } from '../../service/runs/report'
import { listWorkspaces } from '../../service/workspaces'
import { withWorkspace } from './workspace'

const keyOf = (inventories: readonly string[]): string => inventories.map(diskFiles.realPath).join('\n')

/**
 * A failed run sets the phases of its inventory's workspace, unless that has runs of its own, which are newer
 * knowledge. Gives what to tell the user, which is nothing where the run completed.
 */
export async function resumeFrom(
  source: string,
  runs: readonly RecordingEvent[][],
  inventories: readonly string[],
): Promise<string> {
  if (!endsUnfinished(runs)) return ''
  const [found, ...others] = listWorkspaces().workspaces.filter(
    (workspace) => keyOf(workspace.inventories) === keyOf(inventories),
  )
  if (!found || others.length > 0 || listAttempts(found.id).some(({ origin }) => origin !== 'log')) {
    return 'To carry on from that run: phasecast resume PLAYBOOK -i INVENTORY --import RECORDING'
  }
  return withWorkspace({ values: { workspace: found.id }, positionals: [] }, {}, async ({ workspace, plan }) => {
    const adopted = await adoptRuns(
      workspace,
      plan,
      runs.map((events) => ({ events, source })),
    )
    if (adopted.at(-1)?.step.kind === 'playbook') return `It completes no phase: ${adopted.at(-1)!.step.title}.`
    return `It has set the phases of the workspace ${workspace.name}. ${describeRemaining(listAttempts(workspace.id), plan)}`
  })
}
