import type { TaskResult } from '../../engine/run'
import { secondsOf, type RecordedTask } from '../recording'
import type { Match, PastRun } from './past-run'

const LONG_WAIT_SECONDS = 30

/** Later versions of Ansible keep retries out of `log_path`. There a long wait in a task with `until` must do. */
function wasRetrying(task: RecordedTask, { host, result, items = [] }: TaskResult): boolean {
  if (task.results.has(host)) return false
  if (task.retries.length > 0) return task.retries.some((retry) => (retry.host ?? host) === host)
  const hasUntil = [result, ...items.map((item) => item.result)].some((outcome) => outcome.has('attempts'))
  return task.action === undefined && hasUntil && (secondsOf(task) ?? 0) >= LONG_WAIT_SECONDS
}

/** Of runs newest first, the one that was stopped while it retried the current task, unless a later one got further. */
export function interruptionOf(
  runs: readonly PastRun[],
  result: TaskResult,
  latest: Match | undefined,
): Pick<Match, 'run' | 'task'> | undefined {
  for (const run of runs) {
    const { task } = run
    if (task && task === run.summary.current && wasRetrying(task, result)) return { run, task }
    if (run === latest?.run && !latest.isTwin) return undefined
  }
  return undefined
}
