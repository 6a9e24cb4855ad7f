import { shorten } from '../../base/text'
import type { Run, Step, TaskResult } from '../../engine/run'
import { titleOf, type RecordedTask } from '../recording'
import { messageOf } from '../summary'
import type { Match, PastRun } from './past-run'

/** A recorded failure or interruption that may or may not happen again. */
export interface RecordedRisk {
  readonly key: string
  readonly step: Step
  readonly task: string
  readonly hosts: readonly string[]
  readonly message: string
  /** The variables, groups and stated facts behind it that have changed since. */
  readonly changed: readonly string[]
}

interface Doubt {
  readonly run: PastRun
  readonly step: Step
  readonly hosts: Set<string>
  readonly changed: Set<string>
}

export const ARGUMENTS = "the task's arguments"
const MAX_NAMED = 5

function sentence(task: RecordedTask, { run, changed }: Doubt): string {
  const failure = [...task.results.values()].find(({ status }) => status === 'failed')
  const what = failure
    ? `It failed here last time: ${shorten(messageOf(task, failure).replace(/\s+/g, ' ').replace(/\.$/, ''), 300)}.`
    : 'The last run was stopped while it retried this task.'
  const names = [...changed].slice(0, MAX_NAMED).join(', ') + (changed.size > MAX_NAMED ? ' and more' : '')
  if ([...changed].some((name) => run.changes.isEdit(name))) return `${what} Your edit changes ${names}.`
  if (changed.has(ARGUMENTS)) return `${what} Its arguments have changed since.`
  if (changed.size > 0)
    return `${what} What you state of the site (${names}) is not what that run is known to have met.`
  if (run.isBare) return `${what} A log does not hold its inventory, so what has changed since is not known.`
  return failure ? `${what} The simulation does not reproduce that.` : `${what} Nothing that led to it has changed.`
}

/** Keeps the recorded failures and interruptions that the simulation did not fail at. */
export class Risks {
  private readonly doubts = new Map<RecordedTask, Doubt>()
  private readonly met = new Set<RecordedTask>()
  private readonly keys = new Map<TaskResult, string>()

  constructor(private readonly runs: readonly PastRun[]) {}

  /** The simulation has come to a task that the recording has, be it superseded by a later recording. */
  meet(task: RecordedTask): void {
    this.met.add(task)
  }

  happensAgain({ run, task }: Match, result: TaskResult): void {
    this.keys.set(result, run.keyOf(task))
  }

  keyOf(result: TaskResult): string | undefined {
    return this.keys.get(result)
  }

  add(run: PastRun, task: RecordedTask, { step, host }: TaskResult, changed: Iterable<string>): void {
    if (run.isFixed(task)) return
    const doubt = this.doubts.get(task) ?? { run, step, hosts: new Set(), changed: new Set() }
    this.doubts.set(task, doubt)
    doubt.hosts.add(host)
    for (const name of changed) doubt.changed.add(name)
  }

  list(simulated: Run): RecordedRisk[] {
    this.addUnmet(simulated)
    return [...this.doubts].map(([task, doubt]) => ({
      key: doubt.run.keyOf(task),
      step: doubt.step,
      task: this.met.has(task) ? doubt.step.title : titleOf(task),
      hosts: [...doubt.hosts],
      message: sentence(task, doubt),
      changed: [...doubt.changed],
    }))
  }

  /**
   * Trouble in a play that was simulated is not forgotten because the simulation did not meet its task. In the
   * recorder's recordings an edit may have led around the task. A log may be of a release that named it otherwise.
   */
  private addUnmet({ steps, failures }: Run): void {
    this.runs.forEach((run, at) => {
      if (run.changes.inventoryEdited && run.recording.start.source !== 'log') return
      const { current } = run.summary
      const stopped = current?.retries.length ? [{ task: current, host: current.retries[0]?.host }] : []
      for (const { task, host } of [...run.summary.failures, ...stopped]) {
        if (this.met.has(task) || failures.some(({ step }) => step?.play.name === task.play)) continue
        const later = this.runs.slice(at + 1)
        if (later.some(({ recording }) => recording.tasks.some(({ play }) => play === task.play))) continue
        const isThere = (result: TaskResult): boolean => (host ? result.host === host : run.hosts.has(result.host))
        const step = steps.findLast(({ play, results }) => play.name === task.play && results.some(isThere))
        const result = step?.results.find(isThere)
        if (result) this.add(run, task, result, run.changedOnHosts)
      }
    })
  }
}
