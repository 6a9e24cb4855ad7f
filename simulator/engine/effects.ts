import { asList, type Task } from '../playbook'
import { pyStr, toBoolean } from '../values'
import { isDict, Unknown, type Dict } from '../values/value'
import { firstOf } from './actions/action'
import { GROUP_OPTIONS, groupNames } from './actions/inventory'
import { definedBy, readsOf } from './assignments'
import { needsTemplating } from './definitions'
import type { Execution } from './execution'
import type { Host } from './host'
import type { Read } from './reads'
import type { RunState } from './state'

function addHost(state: RunState, { node }: Task, added: Dict, { reads, unsafe }: Execution): void {
  const host = state.host(pyStr(added.get('host_name') ?? ''))
  if (!state.inventory.isListed(host.name)) host.origin = reads
  const variables = added.get('host_vars')
  for (const [key, value] of isDict(variables) ? variables : []) {
    const name = pyStr(key)
    host.added.set(name, {
      name,
      kind: 'added-host-var',
      value,
      final: unsafe || !needsTemplating(value),
      span: node.span,
      reads,
    })
  }
  state.inventory.addHost(host.name, groupNames(added.get('groups')))
  host.inventory = undefined
}

function addGroup(state: RunState, host: Host, name: string, result: Dict): void {
  const { inventory } = state
  const parents = asList(result.get('parent_groups')).map(pyStr)
  inventory.addHost(host.name, [name])
  host.inventory = undefined
  for (const parent of parents.filter((parent) => !inventory.group(name)?.parents.has(parent))) {
    inventory.addChild(parent, name)
    for (const member of inventory.members(name) ?? []) state.host(member).inventory = undefined
  }
}

/** Remembers why a group has the hosts that it has, and above all why it has none. */
export function noteGroupOrigin(state: RunState, { node }: Task, execution: Execution): void {
  const written = node.action === 'add_host' ? firstOf(node.args, ...GROUP_OPTIONS) : undefined
  if (written === undefined || needsTemplating(written)) return
  // Of a loop only the terms count: the variables that each new host is given have no say in who is added.
  const reads = node.loop ? execution.reads.slice(0, 1) : execution.reads
  const whole: Read = { name: '', definition: undefined, reads: readsOf({ ...execution, reads }) }
  for (const group of groupNames(written)) state.inventory.originOf(group).push(whole)
}

/** Gives `owners` the facts of one result, and the inventory its new hosts and groups. */
export function applyEffects(
  state: RunState,
  task: Task,
  host: Host,
  execution: Execution,
  owners: readonly Host[],
): void {
  const { result } = execution
  const { action } = task.node
  const [added, group] = [result.get('add_host'), result.get('add_group')]
  if (isDict(added)) addHost(state, task, added, execution)
  else if (group !== undefined) addGroup(state, host, pyStr(group), result)
  const isCacheable = action === 'set_fact' && toBoolean(execution.args?.get('cacheable') ?? false) === true
  const facts = result.get('ansible_facts')
  if (facts instanceof Unknown) state.incomplete ??= facts.reason
  const definitions = definedBy(task, execution)
  if (added !== undefined || group !== undefined || definitions.length > 0) state.version++
  for (const owner of definitions.length > 0 ? owners : []) {
    const layer = action === 'set_fact' ? owner.assigned : action === 'include_vars' ? owner.included : owner.facts
    for (const definition of definitions) layer.set(definition.name, definition)
    if (isCacheable) for (const definition of definitions) owner.facts.set(definition.name, definition)
    if (isCacheable || layer === owner.facts) owner.namespace = undefined
    if (action === 'gather_facts' || (action === 'setup' && !state.tree.dialect.since(2, 8))) owner.gathered = true
  }
}
