import { InputError } from '../../../simulator/base/errors'
import { recordingsOf, storedRuns, summarize, type RecordingEvent } from '../../../simulator/recording'
import { diskFiles } from '../disk-files'
import { importLogFile } from '../import-log'
import { importCarriedRuns } from '../remote/carried-runs'
import { requestFor, type Workspace } from '../workspaces'
import { adoptRuns } from './adopt'
import type { Attempt } from './attempt'
import { listAttempts } from './history'
import type { PlanStep } from './phase-state'

/** The events of each run in a recording, or in a log, whose last run is taken to have used this inventory. */
async function runsIn(
  workspace: Workspace,
  path: string,
  vaultPasswords?: readonly string[],
): Promise<RecordingEvent[][]> {
  const bytes = diskFiles.read(path)
  if (!bytes) throw new InputError(`There is no file ${path}.`)
  return (
    storedRuns(bytes, path) ??
    importLogFile(path, { ...(await requestFor(workspace)), ...(vaultPasswords && { vaultPasswords }) })
  )
}

/** A log, a recording, or the archive of an exported script. */
export async function importRuns(
  workspace: Workspace,
  plan: readonly PlanStep[],
  source: string,
  vaultPasswords?: readonly string[],
): Promise<Attempt[]> {
  if (/\.(tar|tgz|tar\.gz)$/i.test(source)) return importCarriedRuns(workspace, plan, source)
  return adoptRuns(
    workspace,
    plan,
    (await runsIn(workspace, source, vaultPasswords)).map((events) => ({ events, source })),
  )
}

/** Whether there is something to resume. A run that completed may have been brought only for its timings. */
export function endsUnfinished(runs: readonly (readonly RecordingEvent[])[]): boolean {
  const last = recordingsOf(runs.flat()).findLast(({ tasks }) => tasks.length > 0)
  return last !== undefined && summarize(last).outcome !== 'complete'
}

/** Someone who began without Phasecast adds the log of a failure, and can then resume. Runs made here outrank it. */
export async function adoptFailedRecordings(workspace: Workspace, plan: readonly PlanStep[]): Promise<Attempt[]> {
  const attempts = listAttempts(workspace.id)
  if (workspace.origin !== 'site' || attempts.some(({ origin }) => origin !== 'log')) return []
  const source = workspace.recordings.at(-1)
  if (source === undefined || attempts.some((attempt) => attempt.source === source)) return []
  const runs = await runsIn(workspace, source)
  return endsUnfinished(runs)
    ? adoptRuns(
        workspace,
        plan,
        runs.map((events) => ({ events, source })),
      )
    : []
}
