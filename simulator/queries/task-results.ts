import type { Step, TaskResult, TaskStatus } from '../engine'
import type { AnswerSource } from '../engine/world'
import type { Simulation } from '../predict'
import type { Query } from './registry'

export interface TaskFilter {
  readonly phase?: string
  readonly host?: string
  readonly source?: AnswerSource
  /** Words that must all be in the task's name, role, action or file, or in the result's host or arguments. */
  readonly search: string
  readonly skipped: boolean
}

export interface TaskRow {
  /** With `host`, names the result to `task-detail`. */
  readonly step: number
  readonly host: string
  readonly name: string
  readonly role?: string
  readonly status: TaskStatus
  readonly source: AnswerSource
}

declare module './registry' {
  interface Queries {
    'task-results': {
      params: { filter: TaskFilter; start: number; end: number }
      /** `firstFailed` is an index, or -1. */
      result: { total: number; firstFailed: number; rows: TaskRow[] }
    }
  }
}

interface Found {
  readonly filter: string
  readonly results: readonly TaskResult[]
  readonly firstFailed: number
}

/** Scrolling asks for page after page of one search. */
const lastFound = new WeakMap<Simulation, Found>()

const textOfStep = ({ title, action, span }: Step): string => `${title} ${action} ${span?.file ?? ''}`.toLowerCase()

function textOfResult(result: TaskResult): string {
  const args = result.step.noLog ? [] : (result.items ?? [result]).flatMap(({ args }) => [...(args?.values() ?? [])])
  return [result.host, ...args.filter((value) => typeof value === 'string')].join(' ').toLowerCase()
}

function search({ run, phases }: Simulation, filter: TaskFilter): TaskResult[] {
  const words = filter.search.toLowerCase().split(/\s+/).filter(Boolean)
  return run.steps.flatMap((step) => {
    if (filter.phase !== undefined && phases.of(step) !== filter.phase) return []
    const known = words.length > 0 ? textOfStep(step) : ''
    const missing = words.filter((word) => !known.includes(word))
    return step.results.filter(
      (result) =>
        (filter.skipped || result.status !== 'skipped') &&
        (filter.host === undefined || result.host === filter.host) &&
        (filter.source === undefined || result.source === filter.source) &&
        missing.every((word) => textOfResult(result).includes(word)),
    )
  })
}

/** One page of the task results that pass a filter, in the order of the run. */
export const query: Query<'task-results'> = (simulation, { filter, start, end }) => {
  let found = lastFound.get(simulation)
  if (found?.filter !== JSON.stringify(filter)) {
    const results = search(simulation, filter)
    found = {
      filter: JSON.stringify(filter),
      results,
      firstFailed: results.findIndex(({ status }) => status === 'failed'),
    }
    lastFound.set(simulation, found)
  }
  const rows = found.results.slice(start, end).map(({ step, host, status, source }) => {
    return { step: step.index, host, name: simulation.masker.text(step.name), role: step.role, status, source }
  })
  return { total: found.results.length, firstFailed: found.firstFailed, rows }
}
