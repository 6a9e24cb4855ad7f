import type { Task } from '../playbook'
import { pyStr } from '../values'
import { dict, Unknown } from '../values/value'
import { readsOf, registration, withEntries } from './assignments'
import type { Batch } from './batch'
import { magic } from './definitions'
import { doubtAbout } from './doubt'
import { applyEffects, noteGroupOrigin } from './effects'
import { compact } from './evaluation'
import { isInclude, isUndefinedError, unknowable, type Execution } from './execution'
import { failureMessage } from './failure-message'
import type { Host } from './host'
import type { HostExecution } from './loops'
import type { Outcome, Step, TaskStatus } from './run'
import { isSet } from './run-action'
import type { OpenStep, Position, Turn } from './step'
import { flagOrFalse } from './task-arguments'

const mayFail = ({ result, unreachable }: Execution): boolean => unreachable === true || Boolean(result.get('failed'))

/** The failing item that is most certain to fail, and what is not known about it. */
function examine({ state }: Batch, execution: HostExecution): { culprit: Execution; doubt?: string } {
  const failures = (execution.items ?? [execution]).filter(mayFail)
  const judged = failures.map((culprit) => ({
    culprit,
    doubt: culprit.unreachable ? undefined : doubtAbout(state, culprit),
  }))
  return judged.find(({ doubt }) => doubt === undefined) ?? judged[0] ?? { culprit: execution }
}

function statusOf(task: Task, { execution, scope }: Turn, { rescuable }: Position): TaskStatus {
  if (execution.unreachable) return flagOrFalse(task, 'ignore_unreachable', scope) ? 'ignored' : 'failed'
  if (!isSet(execution.result, 'failed')) {
    return (execution.items ?? [execution]).every(({ result }) => isSet(result, 'skipped')) ? 'skipped' : 'ok'
  }
  return flagOrFalse(task, 'ignore_errors', scope) ? 'ignored' : rescuable ? 'rescued' : 'failed'
}

/** Takes a task that did not certainly work as having worked, with results that are not known. */
function passOver(task: Task, execution: HostExecution, reason: string): HostExecution {
  const { conditionReads, reads, args, target } = execution
  return { ...unknowable(task, new Unknown(reason), conditionReads, reads), args, target }
}

function applySuccess(batch: Batch, task: Task, { host, scope, execution }: Turn, owners: readonly Host[]): void {
  const { state } = batch
  for (const item of execution.items ?? [execution]) {
    const isDelegated = item.target !== undefined && flagOrFalse(task, 'delegate_facts', scope)
    applyEffects(state, task, host, item, isDelegated ? [state.host(item.target)] : owners)
    if (isSet(execution.result, 'changed'))
      for (const topic of item.notify ?? []) batch.notifications.notify(pyStr(topic), host)
  }
}

function markFailing(
  task: Task,
  step: Step,
  { host, execution }: Turn,
  status: TaskStatus,
  owners: readonly Host[],
): void {
  if (execution.unreachable) host.unreachable = true
  else for (const owner of owners) owner.failing = true
  if (status !== 'rescued') return
  host.assigned.set(
    'ansible_failed_task',
    magic('ansible_failed_task', dict({ name: step.rawName, action: step.action, args: task.node.args })),
  )
  host.assigned.set('ansible_failed_result', magic('ansible_failed_result', execution.result))
}

/** Without what only the engine needed, such as the item's variables. */
function outcomeOf({ result, args, target, source, conditionReads, reads, content }: Execution): Outcome {
  return { result, args, target, source, conditionReads: compact(conditionReads), reads: compact(reads), content }
}

/** Records one host's result and acts on it. Says whether it was a failure that nothing catches. */
export function settle(batch: Batch, task: Task, step: OpenStep, turn: Turn, position: Position): boolean {
  const { state } = batch
  const { host } = turn
  let status = statusOf(task, turn, position)
  const { culprit, doubt } = mayFail(turn.execution)
    ? examine(batch, turn.execution)
    : { culprit: undefined, doubt: undefined }
  const title = `"${step.name}"`
  if (doubt && (status === 'failed' || status === 'ok')) {
    state.assumptions.add(`${title} does not fail. That depends on ${doubt}.`, step, host.name)
    if (isUndefinedError(culprit?.error) && state.tree.loader.locked.length > 0) state.incomplete ??= doubt
    if (status === 'failed') turn.execution = passOver(task, turn.execution, `the result of ${title}`)
    else turn.execution = { ...turn.execution, result: withEntries(turn.execution.result, { failed: false }) }
    status = 'ok'
  } else if (turn.execution.replacement && state.unsupported.isEmpty) {
    state.assumptions.add(`${title} works. Its items depend on ${turn.execution.replacement.reason}.`, step, host.name)
  }
  const { result, args, target, source, conditionReads, reads, content, items, unreachable } = turn.execution
  const message = culprit && status !== 'ok' ? failureMessage(culprit.result) : undefined
  const changed = isSet(result, 'changed')
  const row = {
    step,
    host: host.name,
    status,
    changed,
    result,
    args,
    target,
    source,
    conditionReads: status === 'skipped' ? conditionReads : compact(conditionReads),
    reads: compact(reads),
    content,
    items: items?.map(outcomeOf),
    unreachable,
    message,
  }
  step.results.push(row)

  const isShared = task.context.keywords.has('run_once') && flagOrFalse(task, 'run_once', turn.scope)
  const owners = isShared ? batch.hosts.filter((other) => !other.unreachable) : [host]
  const goesOn = status === 'failed' && state.options.carryOn === true
  if (status === 'failed' && culprit) {
    const decisive = culprit.decisive ?? []
    state.failures.push({
      step,
      result: row,
      span: step.span,
      message: message ?? '',
      reads: unreachable ? [...readsOf(culprit), ...host.origin] : readsOf(culprit),
      decisive,
      item: culprit.item,
    })
  }
  if (goesOn) {
    if (unreachable || isInclude(task) || !task.node.action.match(/^(fail|assert|set_fact)$/))
      state.incomplete ??= 'the failure before it'
    turn.execution = passOver(task, turn.execution, `the result of ${title}, which fails`)
    host.unreachable ||= unreachable === true
  }
  if (status !== 'skipped') host.tasksRun++
  if (status === 'ok' || goesOn) applySuccess(batch, task, turn, owners)
  else if (status === 'failed' || status === 'rescued') markFailing(task, step, turn, status, owners)
  noteGroupOrigin(state, task, turn.execution)
  const registered = registration(task, turn.execution)
  if (registered) for (const owner of owners) owner.assigned.set(registered.name, registered)
  if (registered || status === 'rescued') state.version++
  return status === 'failed' && !goesOn
}
