import { remember } from '../base/remember'
import { firstDefinition, magic, type Layer } from './definitions'
import type { Host } from './host'
import type { Definition } from './reads'
import type { RunState } from './state'
import type { TaskVariables } from './task-variables'

/** Where variables are looked up. With no task it is `hostvars`; with no host, a play's own keywords. */
export interface Standpoint {
  readonly state: RunState
  readonly host: Host | undefined
  readonly task: TaskVariables | undefined
  /** Loop variables, and what earlier items and attempts of the same task have set. */
  readonly overlay: Layer | undefined
}

const CONNECTION_NAMES = /^ansible_(ssh_)?(host|user)$|^ansible_connection$/

/** A running task sees its connection's settings under each of their names, set or not. */
function connectionSetting(at: Standpoint, host: Host, name: string): Definition {
  const alias = name.includes('_ssh_') ? name.replace('_ssh_', '_') : name.replace('_', '_ssh_')
  const set = declared(at, alias)
  if (set) return set
  const { connectionDefaults, tree } = at.state
  const defaults = name.endsWith('host') ? host.connectionDefaults : connectionDefaults
  const user = tree.config.setting('remote_user') ?? null
  // The same Definition each time, since evaluations are remembered by it.
  return remember(defaults, name, () =>
    magic(name, name.endsWith('host') ? host.name : name.endsWith('user') ? user : 'ssh'),
  )
}

/** Ansible's order of precedence, from the top. */
function declared({ state, host, task, overlay }: Standpoint, name: string): Definition | undefined {
  const top =
    overlay?.get(name) ?? state.magic.get(name) ?? (task && state.playMagic.get(name)) ?? state.extra.get(name)
  if (top) return top
  const levels = task?.levels(name)
  if (!host) return levels && (levels.parameter ?? levels.near ?? levels.play ?? levels.roleDefault)
  const inventory = state.inventoryOf(host)
  return (
    levels?.parameter ??
    host.assigned.get(name) ??
    host.included.get(name) ??
    levels?.near ??
    (levels && firstDefinition(host.varsFiles, name, 'play-var')) ??
    levels?.play ??
    (name === 'ansible_facts' ? state.factsOf(host) : host.facts.get(name)) ??
    inventory.own.get(name) ??
    inventory.ofGroups.get(name) ??
    levels?.roleDefault
  )
}

export function findDefinition(at: Standpoint, name: string): Definition | undefined {
  const found = declared(at, name)
  return found ?? (at.host && at.task && CONNECTION_NAMES.test(name) ? connectionSetting(at, at.host, name) : undefined)
}

export function definedNames({ state, host, task, overlay }: Standpoint): string[] {
  const inventory = host && state.inventoryOf(host)
  const names = new Set(task?.names())
  const own = [inventory?.ofGroups, inventory?.own, host?.facts, host?.included, host?.assigned]
  for (const layer of [...own, state.extra, state.magic, task && state.playMagic, overlay]) {
    for (const name of layer?.keys() ?? []) names.add(name)
  }
  return [...(host ? names.add('ansible_facts') : names)]
}

/** Each definition that a host has outside any play, the winner first. */
export function allDefinitions(state: RunState, host: Host, name: string): Definition[] {
  const own = [state.extra, host.assigned, host.included, host.facts].flatMap((layer) => layer.get(name) ?? [])
  const fromInventory = state.inventoryOf(host).all()
  return [...own, ...fromInventory.filter((definition) => definition.name === name).reverse()]
}
