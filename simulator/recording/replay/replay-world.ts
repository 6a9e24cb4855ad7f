import { AnsibleError } from '../../base/errors'
import type { Read } from '../../engine/reads'
import type { Step, TaskResult } from '../../engine/run'
import type { Answer, ControlHost, ModuleCall, TaskCall, World } from '../../engine/world'
import { referencedNames } from '../../jinja'
import { Unknown, type Dict } from '../../values'
import type { ResultEvent } from '../format'
import { GATHERS_FACTS, secondsOf, type RecordedTask } from '../recording'
import { recordedFailure, recordedSuccess, temporaryPaths } from './answers'
import type { Match, PastRun } from './past-run'
import { ReadFold } from './read-fold'
import { ARGUMENTS, type Risks } from './risks'
import { sameArguments } from './values'

const LONG_WAIT_SECONDS = 30
const TAKEN_ON_TRUST = new Unknown('a condition that held in the recording')

const hasFailed = ({ status }: ResultEvent): boolean => status !== 'ok' && status !== 'skipped'

/** Lays recordings over a world. What it computes stays; where it could only model, the latest recording answers. */
export class ReplayWorld implements World {
  readonly control: ControlHost
  readonly seconds = new Map<Step, number>()
  private step?: Step
  /** The current step's task in each run. */
  private tasks: (RecordedTask | undefined)[] = []
  private conditionReads: readonly Read[] = []
  /** Whether the current call has run a module, and the hosts for which the current step has. */
  private ranModule = false
  private readonly touched = new Set<string>()
  /** The hosts on which the current step has other arguments than it had. */
  private readonly newArguments = new Set<string>()
  private readonly fromHosts = new ReadFold(({ definition }) =>
    (definition?.source ?? 'computed') !== 'computed' || definition?.value instanceof Unknown ? true : undefined,
  )

  /** @param runs newest first */
  constructor(
    private readonly inner: World,
    private readonly runs: readonly PastRun[],
    private readonly risks: Risks,
  ) {
    this.control = inner.control
  }

  begin(step: Step): void {
    this.closeStep()
    this.inner.begin?.(step)
    this.step = step
    this.tasks = this.runs.map((run) => run.begin(step))
    for (const task of this.tasks) if (task) this.risks.meet(task)
    const seconds = this.tasks.map((task) => task && secondsOf(task)).find((found) => found !== undefined)
    if (seconds !== undefined) this.seconds.set(step, seconds)
  }

  run(call: ModuleCall): Answer {
    this.touched.add(call.host)
    this.ranModule = true
    return this.inner.run(call)
  }

  decide(call: TaskCall, runs: boolean | Unknown, reads: readonly Read[]): boolean | Unknown {
    this.conditionReads = reads
    this.ranModule = false
    const match = runs === true && reads.length === 0 ? undefined : this.matchOn(call.host)
    const event = match && !match.isTwin ? match.run.eventFor(match, call) : undefined
    if (!match || !event || runs === (event.status !== 'skipped')) return runs
    const { run, task } = match
    const isOpen = runs instanceof Unknown || this.restsOnHosts(reads)
    if (runs === false && isOpen && run.changes.inventoryEdited) readAllConditions(call)
    // Skipping a task that changed a host is itself a change to that host.
    if (runs === false && event.changed) run.noteEffect(reads, call.host)
    if (!isOpen || !run.vouchesFor(task) || run.changes.behind(reads, call.host).length > 0) return runs
    // A task that runs on the recording's word may meet modelled values that do not fit it, which is no failure.
    return event.status === 'skipped' ? false : event.status === 'failed' || TAKEN_ON_TRUST
  }

  conclude(call: TaskCall, args: Dict, answer: Answer, reads: readonly Read[]): Answer {
    const concluded = this.recordedAnswer(call, args, answer, reads) ?? answer
    if (this.ranModule && concluded.result.get('changed') === true) {
      for (const run of this.runs) for (const own of [this.conditionReads, reads]) run.noteEffect(own, call.host)
    }
    return concluded
  }

  /** Notes what became of the recorded failures of the last step. Called once more when the run is over. */
  closeStep(): void {
    const troubled = this.runs.some(({ summary }) => summary.outcome !== 'complete')
    if (troubled) for (const result of this.step?.results ?? []) this.review(result)
    this.step = undefined
    this.touched.clear()
    this.newArguments.clear()
  }

  private recordedAnswer(call: TaskCall, args: Dict, answer: Answer, reads: readonly Read[]): Answer | undefined {
    const isOwn = !this.ranModule
    const match = this.matchOn(call.host)
    const event = match?.run.eventFor(match, call)
    if (!match || !event || event.status === 'skipped' || answer.unreachable) return undefined
    const { run, task, isTwin } = match
    const fails = hasFailed(event)
    const temporary = fails ? undefined : temporaryPaths(event, args, answer, call.step.action)
    // The simulated host has the path that the model made up, and not the one that the real host did.
    if (temporary) return void run.renameTemporary(...temporary)
    // A twin lends no failure, the controller's own work needs no recording, and recorded facts are the world's to give.
    if (fails ? isTwin : isOwn || GATHERS_FACTS.test(call.step.action)) return undefined
    if (!run.vouchesFor(task) || this.changedBehind(run, reads, call.host).length > 0) return undefined

    const rewrite = run.rewriter(match, call.host)
    const argumentsDiffer = !isOwn && event.args !== undefined && !sameArguments(event.args, args, rewrite)
    if (argumentsDiffer && !this.restsOnHosts(reads)) {
      this.newArguments.add(call.host)
      return undefined
    }
    if (!fails)
      return recordedSuccess(argumentsDiffer ? { ...event, result: undefined } : event, answer, rewrite, match)
    const isComputed = isOwn
      ? !this.restsOnHosts([...this.conditionReads, ...reads])
      : event.status !== 'failed' && answer.source === 'computed'
    return isComputed ? undefined : recordedFailure(event, answer, rewrite, match)
  }

  private review(result: TaskResult): void {
    const { host, status } = result
    const match = this.matchOn(host)
    const failed = match && !match.isTwin && match.task.results.get(host)?.status === 'failed'
    if (status === 'failed') return failed ? this.risks.happensAgain(match, result) : undefined
    const stopped = this.interruptionOf(result, match)
    const { run, task } = stopped ?? (failed ? match : {})
    if (!run || !task) return

    const reads = [result, ...(result.items ?? [])].flatMap((outcome) => [...outcome.conditionReads, ...outcome.reads])
    const changed = [...run.changes.behind(reads, host), ...(this.newArguments.has(host) ? [ARGUMENTS] : [])]
    const isComputed = !this.touched.has(host) && !this.restsOnHosts(reads)
    if (isComputed && (changed.length > 0 || run.isBare || status === 'skipped')) return
    this.risks.add(run, task, result, [...changed, ...run.changedOnHosts])
  }

  /** The run that was stopped while it retried the current task on this host, unless a later one got further. */
  private interruptionOf(
    result: TaskResult,
    latest: Match | undefined,
  ): { run: PastRun; task: RecordedTask } | undefined {
    for (const [at, run] of this.runs.entries()) {
      const task = this.tasks[at]
      if (task && task === run.summary.current && wasRetrying(task, result)) return { run, task }
      if (run === latest?.run && !latest.isTwin) return undefined
    }
    return undefined
  }

  /** The host's own record in the latest run that has one, or else a twin's. */
  private matchOn(host: string): Match | undefined {
    for (const asTwin of [false, true]) {
      for (const run of this.runs) {
        const match = run.match(host, asTwin)
        if (match) return match
      }
    }
    return undefined
  }

  private changedBehind({ changes }: PastRun, reads: readonly Read[], host: string): readonly string[] {
    return [...changes.behind(this.conditionReads, host), ...changes.behind(reads, host)]
  }

  /** Whether anything that a host answered, or that is unknown, lies behind these reads. */
  private restsOnHosts(reads: readonly Read[]): boolean {
    return this.fromHosts.behind(reads).size > 0
  }
}

/** Later versions of Ansible keep retries out of `log_path`. There a long wait in a task with `until` must do. */
function wasRetrying(task: RecordedTask, { host, result, items = [] }: TaskResult): boolean {
  if (task.results.has(host)) return false
  if (task.retries.length > 0) return task.retries.some((retry) => (retry.host ?? host) === host)
  const hasUntil = [result, ...items.map((item) => item.result)].some((outcome) => outcome.has('attempts'))
  return task.action === undefined && hasUntil && (secondsOf(task) ?? 0) >= LONG_WAIT_SECONDS
}

/** Conditions stop at the first that is false, so those after it have not been read, and an edit may lie there. */
function readAllConditions({ step, variables }: TaskCall): void {
  for (const condition of step.conditions) {
    try {
      for (const name of typeof condition === 'string' ? referencedNames(`{{ ${condition} }}`) : []) variables.get(name)
    } catch (error) {
      if (!(error instanceof AnsibleError)) throw error
    }
  }
}
