import { probesFor, type FailureLink, type Probe } from '../../../simulator/openshift/diagnosis'
import { readRecordings } from '../../../simulator/recording'
import { diskFiles } from '../disk-files'
import { requestFor, type Workspace } from '../workspaces'
import { FILES, type Attempt, type Overrides } from './attempt'
import { scoreOf, type Score } from './forecast'
import { recordingOf } from './history'
import { LiveRecording } from './live-recording'
import { unmasked } from './overrides'
import { phaseStates, remainingSteps, type PhaseStates, type PlanStep } from './phase-state'
import { progressOf, usualSeconds, type Progress } from './progress'
import { linksOf } from './report'
import { historyOf, type Standing } from './standing'

export interface AttemptView extends Attempt {
  readonly score?: Score
  readonly links: readonly FailureLink[]
  /** For the task at which it stopped. */
  readonly probes: readonly Probe[]
  readonly hasOutput: boolean
  readonly recordingIsLost: boolean
  /** The overrides that hold no secret. */
  readonly reusable: Overrides
}

/** What has really happened on a workspace. */
export interface Overview {
  readonly attempts: readonly AttemptView[]
  readonly states: PhaseStates
  readonly remaining: readonly PlanStep[]
  readonly open?: { readonly number: number; readonly standing: Standing; readonly progress: Progress }
}

interface Watched {
  readonly folder: string
  readonly recording: LiveRecording
  readonly usual: (title: string) => number | undefined
}

/** By workspace, for as long as a run is open. */
const watched = new Map<string, Watched>()

async function watch(workspace: Workspace, { folder }: Attempt): Promise<Watched> {
  const { recordings = [] } = await requestFor(workspace)
  const known = new Map<string, number | undefined>()
  // Read only once a task is slow, since a site's recordings can be large.
  const usual = (title: string): number | undefined => {
    if (!known.has(title))
      known.set(title, usualSeconds(readRecordings(diskFiles, recordings.filter(diskFiles.kind)), title))
    return known.get(title)
  }
  return { folder, recording: new LiveRecording(folder), usual }
}

export async function liveProgress(workspace: Workspace, attempt: Attempt): Promise<Progress> {
  const before = watched.get(workspace.id)
  const current = before?.folder === attempt.folder ? before : await watch(workspace, attempt)
  watched.set(workspace.id, current)
  return progressOf(current.recording.read(), current.recording.quietSeconds, current.usual)
}

function viewOf(attempt: Attempt, attempts: readonly Attempt[]): AttemptView {
  const { forecast, result, folder } = attempt
  const task = result?.failures[0]?.task ?? result?.stoppedAt
  return {
    ...attempt,
    score: forecast && result && scoreOf(forecast, result),
    links: result && result.outcome !== 'complete' ? linksOf(attempt, attempts) : [],
    probes: task ? probesFor(task) : [],
    reusable: unmasked(attempt.overrides),
    recordingIsLost: Boolean(result?.resultCount) && !recordingOf(attempt),
    hasOutput: diskFiles.kind(`${folder}/${FILES.output}`) === 'file',
  }
}

export async function overviewOf(workspace: Workspace, plan: readonly PlanStep[]): Promise<Overview> {
  const history = await historyOf(workspace)
  let open: Overview['open']
  if (history.open) {
    const { attempt, standing } = history.open
    const progress = await liveProgress(workspace, attempt)
    // Out of contact, silence says nothing about the run.
    open = {
      number: attempt.number,
      standing,
      progress: standing === 'running' ? progress : { ...progress, stall: undefined },
    }
  } else watched.delete(workspace.id)
  const states = phaseStates(history.attempts, plan, open && { status: open.standing, phases: open.progress.phases })
  const attempts = history.attempts.map((attempt) => viewOf(attempt, history.attempts))
  return { attempts, states, remaining: remainingSteps(plan, states), open }
}
