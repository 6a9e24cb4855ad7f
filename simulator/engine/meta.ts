import { AnsibleError } from '../base/errors'
import type { Task } from '../playbook'
import type { Batch } from './batch'
import { allHold } from './conditions'
import { Collector } from './evaluation'
import type { Host } from './host'

export function conditionHolds(batch: Batch, task: Task, host: Host): boolean {
  batch.state.collector = new Collector()
  return allHold(task.context.when, batch.scope(task, host)) === true
}

/** The failed hosts sit out the rest of this play, and are back for the next. */
function clearErrors({ state, hosts }: Batch): void {
  const failed = new Set(hosts.filter((host) => host.failing || host.unreachable))
  for (const host of failed) Object.assign(host, { failing: false, unreachable: false, ended: true })
  state.failures = state.failures.filter(({ result }) => !result || !failed.has(state.host(result.host)))
}

/** Every `meta` action but `flush_handlers`, which the strategy does itself. */
export function runMeta(batch: Batch, task: Task, action: string, hosts: readonly Host[]): void {
  const { state } = batch
  const chosen = action === 'end_host' ? hosts : hosts.slice(0, 1)
  const asking = chosen.filter((host) => conditionHolds(batch, task, host))
  if (asking.length === 0) return
  switch (action) {
    case 'noop':
    case 'reset_connection':
      return
    case 'end_host':
      for (const host of asking) host.ended = true
      break
    case 'end_play':
    case 'end_batch':
      for (const host of batch.hosts) host.ended = true
      break
    case 'clear_facts':
      for (const host of batch.hosts) {
        host.facts.clear()
        host.namespace = undefined
        host.gathered = false
      }
      break
    case 'clear_host_errors':
      clearErrors(batch)
      break
    case 'refresh_inventory':
      if (state.inventory.version > 0) state.cannot('refresh_inventory after hosts or groups were added')
      return
    default:
      throw new AnsibleError(`invalid meta action requested: ${action}`, 'AnsibleError', task.node.span)
  }
  batch.publishHosts()
}
