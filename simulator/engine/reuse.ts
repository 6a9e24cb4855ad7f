// An evaluation is made once, and serves any host and task for as long as what it read is unchanged.
import { AnsibleError, UndefinedError, Unsupported } from '../base/errors'
import type { Value } from '../values/value'
import { Collector, type Evaluation } from './evaluation'
import type { Definition } from './reads'
import type { Scope } from './scope'
import type { RunState } from './state'

/** A variable's definition, or the text of a template or a condition. */
type Key = Definition | string

/** Fills `read` with the value or the error of `work`, and with all that it read. */
export function evaluate(state: RunState, read: Evaluation, work: () => Value): Evaluation {
  const outer = state.collector
  const collector = (state.collector = new Collector())
  state.depth++
  try {
    read.value = work()
  } catch (error) {
    if (error instanceof Unsupported) read.value = state.cannot(error.what)
    else if (error instanceof AnsibleError) read.error = error
    else throw error
  } finally {
    state.collector = outer
    state.depth--
  }
  collector.fill(read)
  read.checkedAt = state.version
  return read
}

function holds(scope: Scope, read: Evaluation): boolean {
  for (const local of read.locals) {
    if (scope.isEvaluating(local.name) || scope.read(local.name) !== local) return false
  }
  const { version } = scope.state
  if (read.checkedAt === version) return true
  if (!read.globals.every((global) => global.tracker?.current() === global)) return false
  read.checkedAt = version
  return true
}

export function recall(scope: Scope, key: Key, perHost: boolean): Evaluation | undefined {
  const last = scope.state.remembered.get(key)
  if (!last || holds(scope, last)) return last
  const own = perHost ? scope.host?.remembered.get(key) : undefined
  return own && own !== last && holds(scope, own) ? own : undefined
}

/** An error is not kept: a filter that is missing now may come with the next role. */
export function keep({ state, host }: Scope, key: Key, perHost: boolean, read: Evaluation): Evaluation {
  if (read.volatile || (read.error && !(read.error instanceof UndefinedError))) return read
  if (perHost && state.remembered.has(key)) host?.remembered.set(key, read)
  state.remembered.set(key, read)
  return read
}
