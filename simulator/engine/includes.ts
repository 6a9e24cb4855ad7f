import { AnsibleError, InputError, LimitError } from '../base/errors'
import type { Entry, Task } from '../playbook'
import { findUnknown, pyRepr } from '../values'
import type { Dict } from '../values/value'
import type { Batch } from './batch'
import { dictOfDefinitions } from './definitions'
import { failedBy, type Execution } from './execution'
import type { Host } from './host'
import type { Turn } from './step'

/** The tasks that a dynamic include brings, and the hosts that asked for the very same. */
export interface Inclusion {
  readonly entries: readonly Entry[]
  /** Each with the reason why it may not really take them, if there is one. */
  readonly hosts: Map<Host, string | undefined>
}

function load({ play: { compiler }, state }: Batch, task: Task, args: Dict, loopVars: Dict): Entry[] {
  const unknown = findUnknown(args)
  if (unknown) {
    state.incomplete ??= state.cannot(`an include whose name depends on ${unknown.reason}`).reason
    return []
  }
  if (task.node.action === 'include_role') return compiler.includeRole(task, args, loopVars)
  return compiler.includeTasks(task, args, loopVars)
}

/** A file that does not load fails the include on each host that asked for it. */
function failureToLoad(error: unknown, { conditionReads, reads }: Execution): Execution {
  if (error instanceof AnsibleError) return failedBy(error, conditionReads, reads)
  if (!(error instanceof InputError) || error instanceof LimitError) throw error
  const place = error.span ? `${error.span.file}:${error.span.line}: ` : ''
  return failedBy(new AnsibleError(place + error.message), conditionReads, reads)
}

/** Loads what the hosts' turns at an include ask for, in the order first asked. */
export function gatherInclusions(batch: Batch, task: Task, turns: readonly Turn[]): Inclusion[] {
  const inclusions: Inclusion[] = []
  const byRequest = new Map<string, Inclusion[]>()
  for (const turn of turns) {
    const { replacement, items } = turn.execution
    if (replacement)
      batch.state.incomplete ??= batch.state.cannot(`an include that loops over ${replacement.reason}`).reason
    for (const item of items ?? [turn.execution]) {
      if (!item.scope || !item.args) continue
      const loopVars = dictOfDefinitions(item.scope.overlay ?? new Map())
      const request = pyRepr([item.args, loopVars])
      const alike = byRequest.get(request) ?? []
      let inclusion = alike.find(({ hosts }) => !hosts.has(turn.host))
      try {
        if (!inclusion) {
          inclusion = { entries: load(batch, task, item.args, loopVars), hosts: new Map() }
          inclusions.push(inclusion)
          byRequest.set(request, [...alike, inclusion])
        }
        inclusion.hosts.set(turn.host, item.doubt)
      } catch (error) {
        turn.execution = failureToLoad(error, item)
      }
    }
  }
  return inclusions
}
