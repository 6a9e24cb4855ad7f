import { AnsibleError } from '../base/errors'
import { asList, type Task } from '../playbook'
import { Unknown, type Dict, type Value } from '../values/value'
import type { ActionAnswer } from './actions/action'
import { visibleWithin, withEntries } from './assignments'
import { allHold } from './conditions'
import { Collector } from './evaluation'
import { failedBy, type Execution } from './execution'
import type { Read } from './reads'
import { completed, destinationOf, isSet, runAction } from './run-action'
import type { Scope } from './scope'
import { checkOtherKeywords, integer, keyword, templateArguments } from './task-arguments'
import type { Answer, TaskCall } from './world'

const MAX_ATTEMPTS = 1000

/** Gives each of `set_fact`'s variables its own reads, so that one is not blamed for what went into another. */
function readsByArgument({ node }: Task, scope: Scope, conditionReads: readonly Read[]): Execution['argumentReads'] {
  if (node.action !== 'set_fact' || node.args.size < 2) return undefined
  const { state } = scope
  const outer = state.collector
  const byName = new Map<Value, readonly Read[]>()
  for (const [name, value] of node.args) {
    state.collector = new Collector()
    scope.template(value)
    byName.set(name, [...state.collector.reads, ...conditionReads])
  }
  state.collector = outer
  return byName
}

function withStatus(answer: Answer): Dict {
  const result = completed(answer.result)
  const rc = result.get('rc')
  if (!result.has('failed') && !result.has('skipped')) {
    result.set('failed', rc instanceof Unknown ? rc : rc !== undefined && rc !== 0 && rc !== '0')
  }
  if (!result.has('changed')) result.set('changed', false)
  return result
}

/** Applies `changed_when` and `failed_when`, and says whether `until` holds. */
function judge(task: Task, scope: Scope, execution: Execution): boolean | Unknown {
  const { result } = execution
  const [changedWhen = [], failedWhen = [], until = []] = ['changed_when', 'failed_when', 'until'].map((name) =>
    asList(task.node.keywords.get(name)),
  )
  // Each sees the result as it then stands, under a new definition, so nothing is reused from before the change.
  const check = (conditions: readonly Value[]): boolean | Unknown =>
    allHold(
      conditions,
      scope.with(visibleWithin(task, { ...execution, result: new Map(result), reads: [...execution.reads] })),
    )
  if (!result.has('skipped')) {
    if (changedWhen.length > 0) result.set('changed', check(changedWhen))
    if (failedWhen.length > 0)
      result.set('failed', check(failedWhen)).set('failed_when_result', result.get('failed') ?? false)
  }
  return until.length === 0 || check(until)
}

/** Does a task whose conditions hold, with its retries. */
export function perform(
  task: Task,
  scope: Scope,
  call: TaskCall,
  conditionReads: readonly Read[],
  doubt?: string,
): Execution {
  const { world, collector, assumptions } = scope.state
  const { reads } = collector
  const args = templateArguments(task, scope)
  const argumentReads = readsByArgument(task, scope, conditionReads)
  const where = destinationOf(task, scope, call.host)
  checkOtherKeywords(task, scope)
  const notify = asList(keyword(task, 'notify', scope))
  const retries = task.node.keywords.has('until') ? Math.max(integer(task, 'retries', scope, 3), 0) : undefined
  for (let attempt = 1, current = scope; ; attempt++) {
    const argumentCount = reads.length
    let own: ActionAnswer
    try {
      own = runAction(task, current, call, where, args)
    } catch (error) {
      if (error instanceof AnsibleError) return { ...failedBy(error, conditionReads, reads), args, doubt }
      throw error
    }
    const answer = world.conclude?.(call, args, own, reads) ?? own
    if (answer !== own && answer.assumption) assumptions.add(answer.assumption, call.step, call.host)
    const { source, invented, unreachable } = answer
    const result = withStatus(answer)
    const target = where.delegated ? where.target : undefined
    const { unsafe } = collector
    const execution = {
      result,
      args,
      target,
      source,
      conditionReads,
      reads,
      content: own.content,
      settled: answer.settled,
      invented,
      unsafe,
      doubt,
      argumentReads,
      notify,
    }
    if (unreachable) return { ...execution, result: withEntries(answer.result, { unreachable: true }), unreachable }
    if (retries !== undefined) result.set('attempts', attempt)
    const actionCount = reads.length
    const settled = answer.settled || judge(task, current, execution)
    // A host that is asked the same again answers the same, so only what the controller computes is tried again.
    const exhausted = !retries || attempt > retries || source !== 'computed' || attempt >= MAX_ATTEMPTS
    if (settled === false && !exhausted) {
      current = scope.with(visibleWithin(task, { ...execution, reads: [...reads] }))
      continue
    }
    const gaveUp = settled === false && !isSet(result, 'failed')
    if (settled === false && retries) result.set('failed', true).set('attempts', retries)
    if (settled instanceof Unknown) result.set('failed', settled)
    if (!isSet(result, 'failed')) return execution
    // `fail` fails because it runs, and of its conditions those that it inherits are the least telling.
    const ownConditions = Math.max(asList(task.node.keywords.get('when')).length, 1)
    if (task.node.action === 'fail') return { ...execution, decisive: conditionReads.slice(-ownConditions) }
    const from =
      reads.length > actionCount ? actionCount : task.node.action === 'assert' ? reads.length - 1 : argumentCount
    return { ...execution, gaveUp, decisive: reads.slice(from) }
  }
}
