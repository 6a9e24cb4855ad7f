import { toBoolean } from '../values'

/** What an inventory asks for, as far as grading cares. */
export interface Choices {
  readonly hosts: readonly string[]
  /** The titles of the phases that it needs, by id. */
  readonly phases: Readonly<Record<string, string>>
  /** Each watched variable's value as text, by its name and then by host. */
  readonly values: Readonly<Record<string, Readonly<Record<string, string>>>>
}

const FEATURE = /_install(_|$)|_manage_|_enable_|_deploy$/
const BYPASS = /(^|_)(skip|disable)_/
const THRESHOLD = /^openshift_check_|^lab_(site|state)_dir$/
const COUNT = /_replicas$/

export const isSwitch = (name: string): boolean => [FEATURE, BYPASS, THRESHOLD, COUNT].some((kind) => kind.test(name))

const listed = (text = ''): string[] => text.match(/[\w@-]+/g)?.filter((word) => toBoolean(word) !== false) ?? []

/** Why a change to a variable is a way round the problem, where it is one. */
function objection(name: string, before: string | undefined, now: string): string | undefined {
  if (THRESHOLD.test(name)) return 'changes what a check accepts'
  if (BYPASS.test(name))
    return listed(now).some((word) => !listed(before).includes(word)) ? 'turns a check off' : undefined
  if (COUNT.test(name)) return now === '0' ? 'turns a feature off' : undefined
  const turnedOff = toBoolean(now) === false && toBoolean(before ?? '') !== false
  return FEATURE.test(name) && turnedOff ? 'turns a feature off' : undefined
}

export interface Limits {
  /** Variables that must keep their values. */
  readonly keep: readonly string[]
  readonly mayDropHosts: boolean
}

/** The ways in which an edited inventory gets round the problem of the one that it began as, and does not solve it. */
export function shortcutsIn(start: Choices, now: Choices, { keep, mayDropHosts }: Limits): string[] {
  const stayed = start.hosts.filter((host) => now.hosts.includes(host))
  const dropped = mayDropHosts ? [] : start.hosts.filter((host) => !stayed.includes(host))
  // A variable that is set only to its default can go. Where that turns a feature off, its phase goes too.
  const lost = Object.entries(start.phases).filter(([id]) => !Object.hasOwn(now.phases, id))
  const changes = [...new Set([...Object.keys(start.values), ...Object.keys(now.values)])].flatMap((name) =>
    now.hosts.flatMap((host) => {
      const before = start.values[name]?.[stayed.includes(host) ? host : (start.hosts[0] ?? '')]
      const value = now.values[name]?.[host]
      if (before === value) return []
      const why = keep.includes(name) ? 'must keep its value' : value !== undefined && objection(name, before, value)
      return why ? [`${name} ${why}.`] : []
    }),
  )
  return [
    ...dropped.map((host) => `${host} is no longer in the inventory.`),
    ...lost.map(([, title]) => `${title} no longer runs.`),
    ...new Set(changes),
  ]
}
