import type { TaskStatus } from '../engine'
import type { AnswerSource } from '../engine/world'
import { pathOf } from '../predict/failures'
import type { Query } from './registry'

export interface TraceRow {
  readonly phase: string | null
  readonly path: string | null
  readonly task: string
  readonly action: string
  readonly host: string
  readonly status: TaskStatus
  readonly changed: boolean
  readonly source: AnswerSource
  readonly message?: string
}

declare module './registry' {
  interface Queries {
    trace: { params: undefined; result: Iterable<TraceRow> }
  }
}

/** A row for each task result, in the order of the run. */
export const query: Query<'trace'> = function* ({ run, phases, root, masker }) {
  for (const step of run.steps) {
    const path = pathOf(root, step.span) ?? null
    const shared = { phase: phases.of(step), path, task: masker.text(step.name), action: step.action }
    for (const { host, status, changed, source, message } of step.results) {
      yield { ...shared, host, status, changed, source, message: message && masker.text(message) }
    }
  }
}
