import { hostValue } from '../engine'
import type { Simulation } from '../predict'
import { settingsOf } from '../predict/settings'
import { isSwitch, type Choices } from '../training/shortcuts'
import { pyStr } from '../values'
import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    choices: { params: { keep: readonly string[] }; result: Choices }
  }
}

/** Nothing where the variable is not set, or does not template outside a play. */
function entryFor({ whole, masker }: Simulation, host: string, name: string): [string, string][] {
  const value = hostValue(whole.run, host, name)
  return value === undefined ? [] : [[host, masker.text(pyStr(value))]]
}

/** The inventory's hosts, its phases, and the values of its switches and of the variables in `keep`. */
export const query: Query<'choices'> = (simulation, { keep }) => {
  const { inventory, verdict } = simulation
  const hosts = [...inventory.hosts.keys()]
  const named = settingsOf(simulation).map(({ name }) => name)
  const watched = [...new Set(named)].filter((name) => isSwitch(name) || keep.includes(name))
  const valuesOf = (name: string): Record<string, string> =>
    Object.fromEntries(hosts.flatMap((host) => entryFor(simulation, host, name)))
  return {
    hosts,
    phases: Object.fromEntries(verdict.phases.map(({ id, title }) => [id, title])),
    values: Object.fromEntries(watched.map((name) => [name, valuesOf(name)])),
  }
}
