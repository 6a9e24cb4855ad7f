import type { Dialect } from '../base/dialect'
import { includedName, type Task, type TaskNode } from '../playbook'
import { RUNS_ONCE } from './actions'
import type { Batch } from './batch'
import type { Host } from './host'
import { executeOnHost, type HostExecution } from './loops'
import type { Step, TaskResult } from './run'
import type { Scope } from './scope'
import { flagOrFalse } from './task-arguments'

/** Where in the play's control flow a task stands. */
export interface Position {
  /** A block around it has a `rescue`. */
  readonly rescuable: boolean
  /** A block around it has an `always`. A host with that still to run has not failed yet, so its error is not fatal. */
  readonly guarded: boolean
  readonly handler: boolean
}

/** One host's part in a step. */
export interface Turn {
  readonly host: Host
  readonly scope: Scope
  execution: HostExecution
}

export type OpenStep = Step & { readonly results: TaskResult[] }

function titleOf(node: TaskNode, name: string, role: string | undefined, dialect: Dialect): string {
  if (node.action === 'include_role' && dialect.since(2, 7)) return node.name ? name : `${name} : ${includedName(node)}`
  // From 2.9 to 2.10 the role is left out wherever its name happens to occur in the task's.
  const isRepeated =
    node.name !== '' && name.includes(dialect.since(2, 9) && !dialect.since(2, 11) ? `${role}` : `${role} : `)
  return role === undefined || isRepeated ? name : `${role} : ${name}`
}

export function openStep(batch: Batch, task: Task, first: Host, { handler }: Position): OpenStep {
  const { node, context } = task
  const role = context.surroundings.roles.at(-1)?.name
  const name = node.name === '' ? node.writtenAction : batch.label(node.name, context, first)
  const step = {
    index: batch.state.steps.length,
    play: batch.run,
    name,
    title: titleOf(node, name, role, batch.state.tree.dialect),
    rawName: node.name,
    role,
    action: node.action,
    span: task === batch.play.gatherFacts ? undefined : node.span,
    includes: context.includes,
    conditions: context.when,
    handler,
    noLog: context.keywords.has('no_log') && flagOrFalse(task, 'no_log', batch.scope(task, first)),
    results: [],
  }
  batch.state.steps.push(step)
  return step
}

export function runsOnce(batch: Batch, task: Task, first: Host): boolean {
  return (
    RUNS_ONCE.has(task.node.action) ||
    (task.context.keywords.has('run_once') && flagOrFalse(task, 'run_once', batch.scope(task, first)))
  )
}

export function takeTurn(batch: Batch, task: Task, step: Step, host: Host): Turn {
  const scope = batch.scope(task, host)
  return { host, scope, execution: executeOnHost(task, scope, step, host.name) }
}
