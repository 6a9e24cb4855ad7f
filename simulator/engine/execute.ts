import { AnsibleError, Unsupported } from '../base/errors'
import type { Task } from '../playbook'
import { dict } from '../values/value'
import { computed } from './actions/action'
import { allHold } from './conditions'
import { checkConnection } from './connection'
import { Collector, compact } from './evaluation'
import { failedBy, isInclude, unknowable, type Execution } from './execution'
import { perform } from './perform'
import type { Read } from './reads'
import type { Scope } from './scope'
import type { TaskCall } from './world'

const NO_READS: readonly Read[] = []
const SKIPPED = dict({ changed: false, skipped: true, skip_reason: 'Conditional result was False' })

/**
 * Runs a task, or one item of its loop, on one host.
 * @param pending an error from the loop's terms, which counts only if the task is not skipped
 */
export function execute(task: Task, scope: Scope, call: TaskCall, pending?: Execution): Execution {
  const { state } = scope
  const conditionReads = (state.collector = new Collector()).reads
  let reads = NO_READS
  let doubt = scope.host?.doubt
  try {
    const computedRuns = allHold(task.context.when, scope)
    const runs = state.world.decide?.(call, computedRuns, conditionReads) ?? computedRuns
    if (runs === false) {
      const source = runs === computedRuns ? 'computed' : 'recorded'
      return { result: SKIPPED, source, conditionReads: compact(conditionReads), reads }
    }
    if (pending) return { ...pending, conditionReads }
    reads = (state.collector = new Collector()).reads
    if (runs !== true) doubt = runs.reason
    if (!task.context.keywords.has('delegate_to')) checkConnection(scope, !isInclude(task))
    if (!isInclude(task)) return perform(task, scope, call, conditionReads, doubt)
    const args = new Map(
      [...task.node.args].map(([key, value]) => [key, key === 'apply' ? value : scope.template(value)]),
    )
    return { ...computed({ changed: false }), args, conditionReads, reads, doubt, scope }
  } catch (error) {
    if (error instanceof AnsibleError) return pending ?? { ...failedBy(error, conditionReads, reads), doubt }
    if (!(error instanceof Unsupported)) throw error
    state.incomplete ??= `what ${error.what} would have set`
    return unknowable(task, state.cannot(error.what), conditionReads, reads)
  }
}
