import type { Outcome, Step, TaskResult } from '../engine/run'
import type { Simulation } from '../predict'
import {
  FORMAT,
  FORMAT_VERSION,
  maskJson,
  snapshotOf,
  type Json,
  type JsonObject,
  type RecordedStatus,
  type RecordingEvent,
  type ResultEvent,
} from '../recording'
import { relativeTo } from '../base/paths'
import { toJs, truthy } from '../values'

/** Ansible prints the results of these, or the phases are read from them. */
const SHOWS_ITS_RESULT = /^(debug|assert|set_stats)$/

const flag = ({ result }: Outcome, name: string): boolean => truthy(result.get(name) ?? false)

function statusOfItem(item: Outcome): RecordedStatus {
  return flag(item, 'skipped') ? 'skipped' : flag(item, 'failed') ? 'failed' : 'ok'
}

function* eventsOfResult({ masker }: Simulation, step: Step, outcome: TaskResult): Generator<RecordingEvent> {
  const { host, items = [], unreachable } = outcome
  const about = { task: step.index, host }
  const describe = (own: Outcome, status: RecordedStatus): Omit<ResultEvent, 'event'> => {
    const shown = status === 'ok' ? SHOWS_ITS_RESULT.test(step.action) : status !== 'skipped'
    const result = shown && !step.noLog ? maskJson(masker, toJs(own.result) as JsonObject) : undefined
    return { ...about, status, changed: flag(own, 'changed'), result, noLog: step.noLog }
  }
  for (const item of items) {
    const value = step.noLog ? null : toJs(item.result.get(item.result.get('ansible_loop_var') ?? 'item') ?? null)
    yield { event: 'item', ...describe(item, statusOfItem(item)), item: maskJson(masker, value as Json) }
  }
  const attempts = flag(outcome, 'failed') ? Number(outcome.result.get('attempts') ?? 0) : 0
  for (let left = attempts; left > 0; left--) yield { event: 'retry', ...about, left }
  yield { event: 'result', ...describe(outcome, outcome.status), unreachable }
}

/** A simulated run as the recorder would have written it, without times, since none are known. */
export function* eventsOf(simulation: Simulation): Generator<RecordingEvent> {
  const { run, root, masker, dialect, inventory, extraVars, loader } = simulation
  const playbook = relativeTo(root, simulation.playbook)
  yield {
    event: 'start',
    format: FORMAT,
    version: FORMAT_VERSION,
    source: 'recorder',
    ansible: dialect.version,
    playbook,
  }
  const snapshot = snapshotOf(inventory, extraVars, loader)
  const masked = maskJson(masker, snapshot as unknown as JsonObject) as unknown as typeof snapshot
  yield { event: 'inventory', ...masked, salt: '', rounds: 1 }

  for (const [at, step] of run.steps.entries()) {
    const { index, action, span, handler, play } = step
    const role = step.title === step.name ? undefined : step.role
    if (play !== run.steps[at - 1]?.play) yield { event: 'play', name: masker.text(play.name) }
    const path = span && `${relativeTo(root, span.file)}:${span.line}`
    yield { event: 'task', id: index, name: masker.text(step.name), role, action, path, handler }
    for (const result of step.results) yield* eventsOfResult(simulation, step, result)
  }

  const error = run.failures.find(({ result }) => !result)
  if (error) return yield { event: 'abort', interrupted: false, message: masker.text(error.message) }
  const hosts = new Set(run.steps.flatMap(({ results }) => results.map(({ host }) => host)))
  const failedHosts = new Set(run.failures.flatMap(({ result }) => result?.host ?? []))
  yield { event: 'end', hosts: [...hosts], failedHosts: [...failedHosts] }
}
