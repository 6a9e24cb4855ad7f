import { shorten } from '../../../simulator/base/text'
import { tellingLines } from '../../../simulator/openshift/diagnosis'
import { recordedPhases } from '../../../simulator/openshift/recorded-phases'
import {
  summarize,
  titleOf,
  type Json,
  type RecordedTask,
  type Recording,
  type Summary,
} from '../../../simulator/recording'
import type { Result, RunFailure, RunPhase } from './attempt'

const MAX_FAILURES = 20
/** How far before a failure the installer's own dump of logs may begin. */
const DUMP_TASKS = 20
const UNEXPLAINED = 'No task shows why it failed.'

/** Neither the recording nor the output has the cause. */
export const isUnexplained = ({ task, message }: RunFailure): boolean =>
  task === null && message.startsWith(UNEXPLAINED)

/** The checkpoints of a run. What one that is still going has not finished is `running`. */
export function phasesOfRun(recording: Recording, summary: Summary, unfinished: RunPhase['status']): RunPhase[] {
  const { list, of } = recordedPhases(recording, summary)
  const [failure] = summary.failures
  const afterFailure = new Set(failure ? recording.tasks.slice(recording.tasks.indexOf(failure.task)).map(of) : [])
  // The tail of a log may name failed hosts in its recap and not say where they failed.
  const unplaced = !failure && summary.failedHosts.length > 0 && list.every(({ status }) => status === 'complete')
  return list.map((phase) => {
    const { id, title, seconds } = phase
    const partial = phase.status === 'complete' && (unplaced || afterFailure.has(phase))
    const goingOn = phase.status === 'unfinished' || (unfinished === 'running' && phase === of(summary.current!))
    return {
      id,
      title,
      seconds,
      status: partial ? 'partial' : goingOn ? unfinished : (phase.status as RunPhase['status']),
    }
  })
}

/** One for each task, with its hosts. */
function failuresOf(recording: Recording, summary: Summary): RunFailure[] {
  const { of } = recordedPhases(recording, summary)
  const byTask = new Map<RecordedTask, RunFailure>()
  for (const { task, host, message } of summary.failures) {
    const place = { phase: of(task)?.id ?? null, task: titleOf(task), path: task.path ?? null }
    if (!byTask.has(task)) byTask.set(task, { ...place, hosts: [], message: shorten(message, 2000) })
    byTask.get(task)!.hosts.push(host)
  }
  return [...byTask.values()].slice(0, MAX_FAILURES)
}

function* textsIn(value: Json | undefined): Generator<string> {
  if (typeof value === 'string') yield value
  else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value))
      if (!/^(cmd|invocation|.*_lines|failures)$/.test(key)) yield* textsIn(inner)
  }
}

/** The installer ignores a wait that fails, prints the logs, and only then fails. All of that is the dump. */
function* dumpBefore({ tasks }: Recording, last: RecordedTask): Generator<string> {
  const end = tasks.indexOf(last) + 1
  const events = tasks
    .slice(Math.max(0, end - DUMP_TASKS), end)
    .filter(({ play }) => play === last.play)
    .flatMap(({ items, results }) => [...[...items.values()].flat(), ...results.values()])
  const first = events.findIndex(({ status }) => status !== 'ok' && status !== 'skipped')
  for (const { status, result } of first < 0 ? [] : events.slice(first))
    yield* textsIn(status === 'ok' ? result?.msg : result)
}

function outcomeOf(summary: Summary | undefined, exit: number | undefined, hasGaps: boolean): Result['outcome'] {
  if (exit === undefined)
    return !summary || summary.current || summary.outcome === 'unfinished' ? cutOff(summary) : summary.outcome
  // 99 is Ansible's answer to Ctrl-C, and 250 its own crash.
  if (exit === 99 || (exit > 128 && exit < 250)) return 'interrupted'
  return exit === 0 && !summary?.failedHosts.length && (hasGaps || summary?.resultCount !== 0) ? 'complete' : 'failed'
}

/** A run with no recap has not ended, unless Ansible said so itself. */
const cutOff = (summary: Summary | undefined): Result['outcome'] => (summary?.error ? 'failed' : 'interrupted')

/** @param error why Ansible stopped, where no task failed */
export function resultOf(recording: Recording | undefined, exit?: number, error?: string): Result {
  const summary = recording && summarize(recording)
  // Ansible came to its end, and the recorder could not write all of it down.
  const hasGaps = exit !== undefined && recording !== undefined && (!recording.end || recording.damagedLines > 0)
  const outcome = outcomeOf(summary, exit, hasGaps)
  const failures = recording && summary ? failuresOf(recording, summary) : []
  if (outcome === 'failed' && failures.length === 0) {
    const unexplained = hasGaps ? `${UNEXPLAINED} Its recording is incomplete, as on a full disk.` : UNEXPLAINED
    const message = summary?.error ?? error ?? (exit === 0 ? 'No task ran: no host matched.' : unexplained)
    failures.push({ phase: null, task: null, path: null, hosts: [...(summary?.failedHosts ?? [])], message })
  }
  if (!recording || !summary) return { outcome, exit, resultCount: 0, changed: false, phases: [], failures, clues: [] }
  const last = outcome === 'complete' ? undefined : (summary.failures[0]?.task ?? summary.current)
  const clues = last ? tellingLines(dumpBefore(recording, last)) : []
  const unfinished = outcome === 'failed' && !(hasGaps && failures.some(isUnexplained)) ? 'failed' : 'interrupted'
  return {
    outcome,
    exit,
    seconds: recording.seconds,
    resultCount: summary.resultCount,
    changed: recording.tasks.some(({ results }) => [...results.values()].some(({ changed }) => changed)),
    // With no checkpoints a complete run counts for all of its phases, and not only for those before the gap.
    phases: hasGaps && outcome === 'complete' ? [] : phasesOfRun(recording, summary, unfinished),
    failures,
    stoppedAt: outcome === 'interrupted' && summary.current ? titleOf(summary.current) : undefined,
    clues: clues.filter(({ text, meaning }) => meaning || !failures.some(({ message }) => message.includes(text))),
  }
}
