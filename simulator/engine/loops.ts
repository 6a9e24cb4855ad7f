import type { Dialect } from '../base/dialect'
import { AnsibleError, LimitError, UndefinedError } from '../base/errors'
import { isTemplate } from '../jinja'
import type { Task, TaskNode } from '../playbook'
import { iterate, pyStr, toBoolean } from '../values'
import { dict, isDict, Unknown, type Dict, type Value } from '../values/value'
import { visibleWithin, withEntries } from './assignments'
import { needsTemplating } from './definitions'
import { Collector } from './evaluation'
import { execute } from './execute'
import { failedBy, unknowable, type Execution } from './execution'
import { findLookup, lookupContext } from './lookup'
import type { Definition } from './reads'
import type { Step } from './run'
import { isSet, weakest } from './run-action'
import type { Scope } from './scope'
import type { TaskCall } from './world'

const MAX_ITEMS = 100_000

/** A task's execution on one host, with that of each item where it loops. */
export interface HostExecution extends Execution {
  readonly items?: readonly Execution[]
}

class Call implements TaskCall {
  constructor(
    readonly step: Step,
    readonly host: string,
    readonly scope: Scope,
    readonly loop: TaskCall['loop'],
  ) {}

  get variables(): TaskCall['variables'] {
    return this.scope.variables
  }
}

/** `with_first_found` passes over the names that it cannot template. */
function templateLeniently(terms: Value, scope: Scope): Value {
  const templated = scope.leniently(terms)
  return Array.isArray(templated)
    ? templated.filter((term) => typeof term !== 'string' || !isTemplate(term))
    : templated
}

function loopItems({ lookup, terms }: NonNullable<TaskNode['loop']>, scope: Scope): Value {
  if (lookup === undefined) {
    const items = scope.render(terms)
    if (Array.isArray(items) || items instanceof Unknown) return items
    throw new AnsibleError(`Invalid data passed to 'loop', it requires a list, got this instead: ${pyStr(items)}.`)
  }
  let written = typeof terms === 'string' ? terms.trim() : terms
  // Up to 2.1 a variable's bare name stood for the variable. Since then it is a list of that one text.
  if (typeof written === 'string' && !isTemplate(written) && scope.read(written.split(/[ .[|]/)[0] ?? '').definition) {
    if (scope.dialect.since(2, 2)) scope.state.blameVersion()
    else written = `{{ ${written} }}`
  }
  const given = lookup === 'first_found' ? templateLeniently(written, scope) : scope.render(written)
  if (given instanceof Unknown) return given
  const isSpread = Array.isArray(given) || (isDict(given) && (lookup === 'items' || lookup === 'list'))
  return findLookup(scope, lookup)(isSpread ? iterate(given) : [given], new Map(), lookupContext(scope))
}

function extendedVariables(items: Value[], index: number): Dict {
  const { length } = items
  const loop = dict({
    allitems: items,
    index: index + 1,
    index0: index,
    first: index === 0,
    last: index === length - 1,
    length,
  })
  loop.set('revindex', length - index).set('revindex0', length - index - 1)
  if (index + 1 < length) loop.set('nextitem', items[index + 1] ?? null)
  if (index > 0) loop.set('previtem', items[index - 1] ?? null)
  return loop
}

function itemVariables(task: Task, scope: Scope): (items: Value[], index: number) => Record<string, Value> {
  const control = task.node.keywords.get('loop_control')
  const option = (name: string): Value => (isDict(control) ? scope.template(control.get(name) ?? null) : null)
  const [name, indexName, extended] = [
    pyStr(option('loop_var') ?? 'item'),
    option('index_var'),
    toBoolean(option('extended')),
  ]
  return (items, index) => ({
    [name]: items[index] ?? null,
    ...(scope.dialect.since(2, 8) ? { ansible_loop_var: name } : {}),
    ...(indexName ? { [pyStr(indexName)]: index, ansible_index_var: indexName } : {}),
    ...(extended ? { ansible_loop: extendedVariables(items, index) } : {}),
  })
}

function summarise(items: Execution[], { reads }: Collector, dialect: Dialect): HostExecution {
  const results = items.map(({ result }) => result)
  const result = dict({ results, changed: results.some((item) => isSet(item, 'changed')), msg: 'All items completed' })
  const failure = items.find((item) => isSet(item.result, 'failed'))
  const unknown = results.map((item) => item.get('failed')).find((failed) => failed instanceof Unknown)
  if (failure || unknown) result.set('failed', unknown && !failure ? unknown : true)
  if (items.length === 0) result.set('skipped_reason', 'No items in the list').delete('msg')
  const isSkipped = items.length === 0 || (dialect.since(2, 11) && results.every((item) => item.has('skipped')))
  if (isSkipped) result.set('skipped', true)
  if (isSkipped && items.length > 0) result.set('msg', 'All items skipped')
  if (result.has('failed') && dialect.since(2, 11)) result.set('msg', 'One or more items failed')
  for (const item of items) for (const read of item.reads) reads.push(read)
  return {
    result,
    items,
    source: weakest(items.map(({ source }) => source)),
    conditionReads: [...new Set(items.flatMap(({ conditionReads }) => conditionReads))],
    reads,
    invented: items.some(({ invented }) => invented === true),
    doubt: items.find(({ doubt }) => doubt)?.doubt,
    unreachable: items.some(({ unreachable }) => unreachable),
  }
}

/** Runs a task on one host, once or for each item of its loop. */
export function executeOnHost(task: Task, scope: Scope, step: Step, host: string): HostExecution {
  const { loop } = task.node
  if (!loop) return execute(task, scope, new Call(step, host, scope, undefined))
  const { state } = scope
  const collector = (state.collector = new Collector())
  const { reads } = collector
  const instead = (pending: Execution): Execution =>
    execute(task, scope, new Call(step, host, scope, undefined), pending)
  let items: Value
  let variablesOf: ReturnType<typeof itemVariables>
  try {
    items = scope.expression(undefined, false, () => loopItems(loop, scope))
    variablesOf = itemVariables(task, scope)
  } catch (error) {
    if (!(error instanceof AnsibleError)) throw error
    return error instanceof UndefinedError ? instead(failedBy(error, [], reads)) : failedBy(error, [], reads)
  }
  if (items instanceof Unknown && task.node.action === 'include_vars') state.incomplete ??= items.reason
  if (!Array.isArray(items)) return instead(unknowable(task, items as Unknown, [], reads))
  if (items.length > MAX_ITEMS) throw new LimitError('This loop has more than 100,000 items.', task.node.span)
  const all = items
  const unsafe = collector.unsafe || (loop.lookup !== undefined && scope.dialect.since(2, 9))
  const termReads = [...reads]
  let carried = scope
  const executions: Execution[] = []
  for (const [index, item] of all.entries()) {
    const variables = variablesOf(all, index)
    const overlay = new Map<string, Definition>()
    for (const [name, value] of Object.entries(variables)) {
      overlay.set(name, {
        name,
        kind: 'loop',
        value,
        final: unsafe || !needsTemplating(value),
        unsafe,
        reads: termReads,
      })
    }
    const itemScope = carried.with(overlay)
    const execution = execute(task, itemScope, new Call(step, host, itemScope, { index, item }))
    // An error in an item's condition or arguments ends the whole loop, and one in its action only that item.
    if (execution.error && !execution.args && !state.options.carryOn) return { ...execution, item }
    const visible = execution.result.has('skipped') ? undefined : visibleWithin(task, execution)
    if (visible?.size) carried = carried.with(visible)
    executions.push({ ...execution, item, result: withEntries(execution.result, variables) })
  }
  return summarise(executions, collector, scope.dialect)
}
