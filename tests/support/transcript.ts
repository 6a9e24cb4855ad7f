import type { Run } from '../../simulator/engine/run'
import { toJs } from '../../simulator/values'

/** One task result, from real Ansible or from the simulator. */
export interface Entry {
  readonly step: number
  readonly task: string
  readonly action: string
  readonly host: string
  readonly status: string
  readonly changed: boolean
  readonly result: Record<string, unknown>
}

const BOOKKEEPING = /^(_ansible_.*|changed|failed|attempts|retries|failed_when_result|ansible_(loop_var|index_var))$/

/** What `debug` showed, or the message of `fail` and `assert`. Ansible's own wording of errors is not compared. */
function shown(action: string, result: Record<string, unknown>): unknown {
  if (Array.isArray(result.results) && result.results.length > 0)
    return result.results.map((item) => shown(action, item))
  if (result.skipped) return 'skipped'
  if (action === 'assert' && result.failed && !('assertion' in result)) return 'failed'
  if (action !== 'debug') return result.msg
  if (result.failed) return 'failed'
  if ('msg' in result) return result.msg
  return Object.fromEntries(Object.entries(result).filter(([key]) => !BOOKKEEPING.test(key)))
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)))
}

function lineOf({ host, status, changed, action, result }: Entry): string {
  const failed = status === 'failed' || status === 'ignored'
  const shows = status !== 'skipped' && ['debug', 'fail', 'assert'].includes(action)
  const value = shows ? ` ${JSON.stringify(shown(action, { ...result, failed }), sortKeys)}` : ''
  return `  ${host}: ${status === 'ok' && changed ? 'changed' : status}${value}`
}

/** A run as text to compare: each task, then its hosts in order of name, since real ones answer in any order. */
export function transcript(entries: readonly Entry[], succeeded: boolean): string {
  const steps = new Map<number, { task: string; hosts: Map<string, string> }>()
  for (const entry of entries.filter(({ action }) => action !== 'meta')) {
    if (!steps.has(entry.step)) steps.set(entry.step, { task: entry.task, hosts: new Map() })
    // An include is reported as ok, and once more as failed if its file does not load.
    steps.get(entry.step)!.hosts.set(entry.host, lineOf(entry))
  }
  const lines = [...steps.values()].flatMap(({ task, hosts }) => [task, ...[...hosts.values()].sort()])
  return [...lines, succeeded ? 'The run succeeds.' : 'The run fails.', ''].join('\n')
}

export function simulatedTranscript(run: Run): string {
  const entries = run.steps.flatMap((step) =>
    step.results.map(({ host, status, changed, result }) => ({
      step: step.index,
      task: step.title,
      action: step.action,
      host,
      // A callback is not told that a failure will be rescued. The rescue's own tasks show it.
      status: status === 'rescued' ? 'failed' : status,
      changed,
      result: toJs(result) as Entry['result'],
    })),
  )
  return transcript(entries, run.failures.length === 0)
}
