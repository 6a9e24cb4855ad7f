import type { Service } from '../machine'
import type { Module, ModuleResult } from '../model'
import type { HostTask } from '../task'

const STOPPED: Service = { running: false, enabled: false }

/** Whether that changed anything. Every service is taken to exist, and to start. */
export function changeService(task: HostTask, name: string, change: Partial<Service>): boolean {
  const before = task.machine.services.get(name) ?? STOPPED
  const after = {
    running: change.running ?? before.running,
    enabled: change.enabled ?? before.enabled,
    masked: change.masked ?? before.masked,
  }
  if (!task.call.checkMode) task.machine.services.set(name, after)
  return after.running !== before.running || after.enabled !== before.enabled || !after.masked !== !before.masked
}

function service(task: HostTask): ModuleResult {
  const { args } = task
  const state = args.choice('state', ['reloaded', 'restarted', 'started', 'stopped', 'running'])
  const change = { running: state && state !== 'stopped', enabled: args.flag('enabled'), masked: args.flag('masked') }
  const onlyReloads = task.call.module !== 'service' && Object.values(change).every((value) => value === undefined)
  if (onlyReloads && args.raw('name', 'service', 'unit') === undefined) return { changed: false, status: {} }

  const name = args.required('name', 'service', 'unit').replace(/\.service$/, '')
  const { running, enabled } = task.machine.services.get(name) ?? STOPPED
  const changed = changeService(task, name, change) || state === 'restarted' || state === 'reloaded'
  const status = {
    LoadState: 'loaded',
    ActiveState: running ? 'active' : 'inactive',
    UnitFileState: enabled ? 'enabled' : 'disabled',
  }
  return { changed, name, state: state && (state === 'stopped' ? state : 'started'), enabled: change.enabled, status }
}

function serviceFacts(task: HostTask): ModuleResult {
  const services = [...task.machine.services].map(([unit, { running, enabled }]) => {
    const name = `${unit}.service`
    return [
      name,
      { name, source: 'systemd', state: running ? 'running' : 'stopped', status: enabled ? 'enabled' : 'disabled' },
    ]
  })
  task.guess()
  return { changed: false, ansible_facts: { services: Object.fromEntries(services) } }
}

/** A module that sets one named thing, and changes it only once. */
function setting(task: HostTask, name: string, value: string): ModuleResult {
  const changed = task.machine.settings.get(name) !== value
  task.machine.settings.set(name, value)
  return { changed }
}

export const SERVICE_MODULES: Readonly<Record<string, Module>> = {
  service,
  systemd: service,
  systemd_service: service,
  service_facts: serviceFacts,
  seboolean: (task) => setting(task, task.args.required('name'), task.args.flag('state') ? 'on' : 'off'),
  sysctl: (task) => setting(task, task.args.required('name', 'key'), task.args.text('value', 'val') ?? ''),
}
