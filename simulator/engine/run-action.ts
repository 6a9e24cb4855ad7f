import { AnsibleError } from '../base/errors'
import { isTemplate } from '../jinja'
import { shortName, type Task } from '../playbook'
import { pyStr, truthy } from '../values'
import { dict, Unknown, type Dict, type Value } from '../values/value'
import { builtInAction } from './actions'
import type { ActionAnswer } from './actions/action'
import { checkConnection } from './connection'
import { LOCALHOST_NAMES } from './live-inventory'
import { lookupContext } from './lookup'
import type { ActionPlugin } from './plugins'
import { Scope } from './scope'
import { flag, integer, keyword } from './task-arguments'
import type { Answer, AnswerSource, TaskCall } from './world'

/** From the firmest ground to the weakest. */
const SOURCES: readonly AnswerSource[] = ['computed', 'recorded', 'modelled', 'unknown']

export const weakest = (sources: readonly AnswerSource[]): AnswerSource =>
  SOURCES.findLast((source) => sources.includes(source)) ?? 'computed'

/** Where a task's modules run. */
export interface Destination {
  readonly target: string
  readonly delegated: boolean
}

export function destinationOf(task: Task, scope: Scope, host: string): Destination {
  const given = keyword(task, 'delegate_to', scope)
  if (given === undefined || given === null || given === '' || given instanceof Unknown)
    return { target: host, delegated: false }
  if (typeof given === 'string') return { target: given, delegated: true }
  throw new AnsibleError("the field 'delegate_to' has an invalid type, and could not be converted to a string type.")
}

function isLocal(task: Task, scope: Scope, { target, delegated }: Destination): boolean {
  const { state } = scope
  const host = state.host(target)
  const theirs = delegated ? new Scope(state, host, scope.task, task) : scope
  checkConnection(theirs, true)
  const { definition, value } = theirs.read('ansible_connection')
  const isSet = definition?.kind !== 'magic' || value !== 'ssh'
  const connection = isSet ? value : keyword(task, 'connection', scope)
  return connection === undefined ? delegated && LOCALHOST_NAMES.has(target) : shortName(pyStr(connection)) === 'local'
}

/** What Ansible adds to any module's result. */
export function completed(result: Dict): Dict {
  const whole = new Map(result)
  for (const stream of ['stdout', 'stderr']) {
    const text = whole.get(stream)
    if (text === undefined || whole.has(`${stream}_lines`)) continue
    whole.set(
      `${stream}_lines`,
      typeof text !== 'string' ? text : text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/),
    )
  }
  return whole
}

function askWorld(
  task: Task,
  scope: Scope,
  call: TaskCall,
  where: Destination,
  module: string,
  args: Dict,
  nested: boolean,
): Answer {
  const { state } = scope
  const isAsync = task.node.keywords.has('async') && integer(task, 'async', scope, 0) > 0
  const { reads } = state.collector
  const answer = state.world.run({
    step: call.step,
    host: call.host,
    loop: call.loop,
    variables: call.variables,
    module,
    args,
    target: where.target,
    local: isLocal(task, scope, where),
    modulePath: state.tree.modulePath(module),
    nested,
    checkMode: flag(task, 'check_mode', scope),
    reads,
    async: isAsync ? { poll: integer(task, 'poll', scope, 15) } : undefined,
  })
  for (const read of answer.reads ?? []) reads.push(read)
  if (answer.assumption) state.assumptions.add(answer.assumption, call.step, where.target)
  return answer
}

function runPlugin(
  plugin: ActionPlugin,
  task: Task,
  scope: Scope,
  call: TaskCall,
  where: Destination,
  args: Dict,
): Answer {
  const answers: Answer[] = []
  const runModule = (module: string, moduleArgs: Dict): Dict => {
    const answer = askWorld(task, scope, call, where, shortName(module), moduleArgs, true)
    answers.push(answer)
    return answer.unreachable ? dict({ failed: true, msg: answer.result.get('msg') ?? '' }) : completed(answer.result)
  }
  const result = plugin({
    ...lookupContext(scope),
    args,
    host: call.host,
    checkMode: flag(task, 'check_mode', scope),
    runModule,
  })
  return (
    answers.find(({ unreachable }) => unreachable) ?? { result, source: weakest(answers.map(({ source }) => source)) }
  )
}

/** Runs a task's action once: the tree's own plugin, one of Ansible's, or a module that the world answers. */
export function runAction(task: Task, scope: Scope, call: TaskCall, where: Destination, args: Dict): ActionAnswer {
  const { plugins, tree } = scope.state
  const written = task.node.action
  const action = isTemplate(written) ? shortName(pyStr(scope.template(written))) : written
  const plugin = tree.provides(action) ? plugins.action(action, tree.pluginFolders('action')) : undefined
  if (plugin) return runPlugin(plugin, task, scope, call, where, args)
  const runModule = (module: string, moduleArgs: Dict): Answer =>
    askWorld(task, scope, call, where, module, moduleArgs, false)
  return builtInAction(action, args, scope)({ action, args, scope, runModule })
}

export const isSet = (result: Dict, key: string): boolean => {
  const value: Value | undefined = result.get(key)
  return value !== undefined && !(value instanceof Unknown) && truthy(value)
}
