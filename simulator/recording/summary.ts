import { isJsonObject, type Json, type JsonObject, type ResultEvent } from './format'
import type { RecordedTask, Recording } from './recording'

export interface RecordedFailure {
  readonly task: RecordedTask
  readonly host: string
  readonly message: string
  readonly result: ResultEvent
}

export interface Summary {
  /** `unfinished` is a run that was killed, a log that is cut off, or a run that is still going. */
  readonly outcome: 'complete' | 'failed' | 'interrupted' | 'unfinished'
  /** Those that stand, in order: neither ignored nor rescued. */
  readonly failures: readonly RecordedFailure[]
  /** Also those that only the recap of a cut-off log names. */
  readonly failedHosts: readonly string[]
  /** An error that ended Ansible itself, outside any task. */
  readonly error?: string
  /** The task in progress, where the run has no recap. */
  readonly current?: RecordedTask
  readonly resultCount: number
}

const HIDDEN = 'The task failed, and no_log hides why.'

const textOf = (value: Json | undefined): string =>
  typeof value === 'string' ? value.trim() : value === undefined || value === null ? '' : JSON.stringify(value)

/** The messages of the parts that failed, where a result reports on several things by name. */
const failedParts = (result: JsonObject): string[] =>
  Object.values(result)
    .filter(isJsonObject)
    .flatMap((parts) => Object.entries(parts))
    .flatMap(([name, part]) => (isJsonObject(part) && part.failed && part.msg ? `${name}: ${textOf(part.msg)}` : []))

/** Why a task failed on a host, in the words of its result or of its first failed item. */
export function messageOf(task: RecordedTask, event: ResultEvent): string {
  const item = event.event === 'result' && task.items.get(event.host)?.find(({ status }) => status === 'failed')
  const { result, noLog } = item || event
  if (!result) return noLog ? HIDDEN : 'The task failed.'
  const said = [result.msg ?? result.reason ?? result.assertion, result.stderr ?? result.module_stderr].map(textOf)
  return [...said, ...failedParts(result)].filter(Boolean).join('\n') || 'The task failed.'
}

export function summarize(recording: Recording): Summary {
  const { tasks, end, abort } = recording
  const failures: RecordedFailure[] = []
  const excused = new Set<string>()
  let resultCount = 0
  for (const task of tasks) {
    resultCount += task.results.size
    for (const [host, result] of task.results) {
      if (result.status === 'failed') failures.push({ task, host, message: messageOf(task, result), result })
      // Up to Ansible 2.7 the recap counts a rescued task as failed.
      else if (result.status === 'rescued' || result.unreachable) excused.add(host)
    }
  }
  const inRecap = end?.failedHosts.filter((host) => !excused.has(host)) ?? []
  const failedHosts = [...new Set([...failures.map(({ host }) => host), ...inRecap])]
  const error = abort && !abort.interrupted && !end ? abort.message : undefined
  const over = end !== undefined || recording.reports.length > 0
  const failed = failedHosts.length > 0 || error !== undefined
  const outcome = abort?.interrupted && !over ? 'interrupted' : failed ? 'failed' : over ? 'complete' : 'unfinished'
  return { outcome, failures, failedHosts, error, current: over ? undefined : tasks.at(-1), resultCount }
}
