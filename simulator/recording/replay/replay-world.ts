import { AnsibleError } from '../../base/errors'
import type { Read } from '../../engine/reads'
import type { PlayRun, Step, TaskResult } from '../../engine/run'
import type { Answer, ControlHost, ModuleCall, TaskCall, World } from '../../engine/world'
import { referencedNames } from '../../jinja'
import { dict, findUnknown, Unknown, type Dict } from '../../values'
import type { ModelWorld } from '../../world'
import type { ResultEvent } from '../format'
import { GATHERS_FACTS } from '../recording'
import { recordedFailure, recordedSuccess, temporaryPaths } from './answers'
import { Disks } from './disks'
import { interruptionOf } from './interruptions'
import { latestMatch, type PastRun } from './past-run'
import { ReadFold } from './read-fold'
import { ARGUMENTS, type Risks } from './risks'
import { sameArguments } from './values'

const TAKEN_ON_TRUST = new Unknown('a condition that held in the recording')

const hasFailed = ({ status }: ResultEvent): boolean => status !== 'ok' && status !== 'skipped'

/** Lays recordings over a world. What it computes stays; where it could only model, the latest recording answers. */
export class ReplayWorld implements World {
  readonly control: ControlHost
  readonly seconds = new Map<Step, number>()
  private readonly disks: Disks
  private step?: Step
  private conditionReads: readonly Read[] = []
  /** The last module that the current call has run, and the hosts for which the current step has run one. */
  private module?: ModuleCall
  private readonly touched = new Set<string>()
  /** The hosts on which the current step has other arguments than it had. */
  private readonly newArguments = new Set<string>()
  /** The hosts on which a task of this play has run only because a log, which has no results, says that it did. */
  private readonly unheard = new Set<string>()
  private play?: PlayRun
  private readonly fromHosts = new ReadFold(({ definition }) =>
    (definition?.source ?? 'computed') !== 'computed' || definition?.value instanceof Unknown ? true : undefined,
  )

  /** @param runs newest first */
  constructor(
    private readonly inner: ModelWorld,
    private readonly runs: readonly PastRun[],
    private readonly risks: Risks,
  ) {
    this.control = inner.control
    this.disks = new Disks(inner)
  }

  begin(step: Step): void {
    this.closeStep()

    this.step = step
    if (step.play !== this.play) this.unheard.clear()
    this.play = step.play
    for (const run of this.runs) run.begin(step)
    for (const { task } of this.runs) if (task) this.risks.meet(task)
    const seconds = this.runs.find((run) => run.seconds !== undefined)?.seconds
    if (seconds !== undefined) this.seconds.set(step, seconds)
  }

  run(call: ModuleCall): Answer {
    this.touched.add(call.host)
    this.module = call
    return this.inner.run(call)
  }

  decide(call: TaskCall, runs: boolean | Unknown, reads: readonly Read[]): boolean | Unknown {
    this.conditionReads = reads
    this.module = undefined
    const match = runs === true && reads.length === 0 ? undefined : latestMatch(this.runs, call.host)
    const event = match && !match.isTwin ? match.run.eventFor(match, call) : undefined
    if (!match || !event || runs === (event.status !== 'skipped')) return runs
    const { run } = match
    const isOpen = runs instanceof Unknown || this.restsOnHosts(reads)
    if (runs === false && isOpen && run.changes.inventoryEdited) readAllConditions(call)
    // Skipping a task that changed a host is itself a change to that host.
    if (runs === false && event.changed) run.noteEffect(reads, call.host)
    if (!isOpen || !run.vouchesFor(match) || run.changes.behind(reads, call.host).length > 0) return runs
    // With the host's answer lost, the log's way through the variables leads to unknown ones. The model's does not.
    if (call.step.action === 'set_fact' && typeof runs === 'boolean' && !event.result && this.unheard.has(call.host))
      return runs
    if (event.status === 'skipped') {
      this.disks.skipped(call.step)
      return false
    }
    if (runs === false && !event.result && call.step.action !== 'set_fact') this.unheard.add(call.host)
    // A task that runs on the recording's word may meet modelled values that do not fit it, which is no failure.
    return event.status === 'failed' || TAKEN_ON_TRUST
  }

  conclude(call: TaskCall, args: Dict, answer: Answer, reads: readonly Read[]): Answer {
    const concluded = this.recordedAnswer(call, args, answer, reads) ?? answer
    const { module } = this
    if (module?.module === 'stat' && !module.local && concluded !== answer)
      this.disks.found(module.target, args, concluded.result)
    if (module && concluded.result.get('changed') === true) {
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
    const isOwn = !this.module
    const match = latestMatch(this.runs, call.host)
    const event = match?.run.eventFor(match, call)
    if (!match || !event || event.status === 'skipped' || answer.unreachable) return undefined
    const { run, isTwin } = match
    const fails = hasFailed(event)
    const temporary = fails ? undefined : temporaryPaths(event, args, answer, call.step.action)
    // The simulated host has the path that the model made up, and not the one that the real host did.
    if (temporary) return void run.paths.add(...temporary)
    // A twin lends no failure, and recorded facts are the world's to give.
    if (fails ? isTwin : GATHERS_FACTS.test(call.step.action)) return undefined
    // The controller's own work needs a recording only where it met something unknown.
    if (isOwn && !fails && !(event.result && findUnknown(answer.result))) return undefined
    if (!run.vouchesFor(match) || this.changedBehind(run, reads, call.host).length > 0) return undefined

    const rewrite = run.rewriter(match, call.host)
    const argumentsDiffer = !isOwn && event.args !== undefined && !sameArguments(event.args, args, rewrite)
    if (argumentsDiffer && !this.restsOnHosts(reads)) {
      this.newArguments.add(call.host)
      return undefined
    }
    if (!fails) {
      const own: Answer = isOwn ? { result: dict(), source: 'unknown' } : answer
      return recordedSuccess(argumentsDiffer ? { ...event, result: undefined } : event, own, rewrite, match)
    }
    const isComputed = isOwn
      ? !this.restsOnHosts([...this.conditionReads, ...reads])
      : event.status !== 'failed' && answer.source === 'computed'
    return isComputed ? undefined : recordedFailure(event, answer, rewrite, match)
  }

  private review(result: TaskResult): void {
    const { host, status } = result
    const match = latestMatch(this.runs, host)
    const failed = match && !match.isTwin && match.task.results.get(host)?.status === 'failed'
    if (status === 'failed') return failed ? this.risks.happensAgain(match, result) : undefined
    const stopped = interruptionOf(this.runs, result, match)
    const { run, task } = stopped ?? (failed ? match : {})
    if (!run || !task) return

    const reads = [result, ...(result.items ?? [])].flatMap((outcome) => [...outcome.conditionReads, ...outcome.reads])
    const changed = [...run.changes.behind(reads, host), ...(this.newArguments.has(host) ? [ARGUMENTS] : [])]
    const isComputed = !this.touched.has(host) && !this.restsOnHosts(reads)
    if (isComputed && (changed.length > 0 || run.isBare || status === 'skipped')) return
    this.risks.add(run, task, result, [...changed, ...run.changedOnHosts])
  }

  private changedBehind({ changes }: PastRun, reads: readonly Read[], host: string): readonly string[] {
    return [...changes.behind(this.conditionReads, host), ...changes.behind(reads, host)]
  }

  /** Whether anything that a host answered, or that is unknown, lies behind these reads. */
  private restsOnHosts(reads: readonly Read[]): boolean {
    return this.fromHosts.behind(reads).size > 0
  }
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
