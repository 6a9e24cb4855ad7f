import { basename } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { recordedPhases, type RecordedPhase } from '../../../simulator/openshift/recorded-phases'
import { readRecordings, summarize, titleOf, type Recording, type Summary } from '../../../simulator/recording'
import { diskFiles } from '../disk-files'
import { listAttempts, recordingOf } from '../runs/history'
import { absolutePath, type Workspace } from '../workspaces'

/** One of the runs in a recording or a log. */
export const runSchema = z.object({ path: absolutePath, index: z.number().int().min(0) })
export type RunName = z.infer<typeof runSchema>

/** A file of runs that a workspace knows. */
export interface Source {
  readonly path: string
  readonly title: string
  readonly simulated: boolean
}

export interface PastRun extends RunName {
  readonly outcome: Summary['outcome']
  readonly seconds?: number
  /** Each with the place of its first task. */
  readonly phases: readonly (Pick<RecordedPhase, 'id' | 'title' | 'status' | 'seconds'> & { readonly from: number })[]
  readonly failure?: { readonly task: string; readonly message: string; readonly from: number }
}

/** Oldest first. */
export function sourcesOf({ id, recordings }: Workspace): Source[] {
  const attempts = listAttempts(id).flatMap((attempt) => {
    const path = attempt.result && recordingOf(attempt)
    const title = `Attempt ${attempt.number}: ${attempt.step.title}`
    return path ? [{ path, title, simulated: attempt.origin === 'simulated' }] : []
  })
  return [...recordings.map((path) => ({ path, title: basename(path), simulated: false })), ...attempts]
}

export function readRun({ path, index }: RunName): Recording {
  const recording = readRecordings(diskFiles, [path])[index]
  if (!recording) throw new InputError(`${path} no longer holds that run.`)
  return recording
}

export const runsIn = (path: string): PastRun[] =>
  readRecordings(diskFiles, [path]).map((recording, index) => {
    const { tasks, seconds } = recording
    const summary = summarize(recording)
    const phases = recordedPhases(recording, summary)
    const [failure] = summary.failures
    return {
      ...{ path, index, seconds, outcome: summary.outcome },
      phases: phases.list
        .map((phase) => ({ ...phase, from: tasks.findIndex((task) => phases.of(task) === phase) }))
        .filter(({ from }) => from >= 0),
      failure: failure && { task: titleOf(failure.task), message: failure.message, from: tasks.indexOf(failure.task) },
    }
  })
