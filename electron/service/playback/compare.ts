import { recordedPhases } from '../../../simulator/openshift/recorded-phases'
import {
  isJsonObject,
  messageOf,
  titleOf,
  type InventorySnapshot,
  type Json,
  type RecordedTask,
  type Recording,
  type ResultEvent,
} from '../../../simulator/recording'

export interface InventoryChange {
  /** A group's header, a host, or the overrides. */
  readonly where: string
  readonly name: string
  /** Undefined where it was not set. */
  readonly before?: string
  readonly after?: string
}

export interface Side {
  readonly status: ResultEvent['status']
  readonly message?: string
  /** The task's place in its run, to play from. */
  readonly index: number
}

/** A task that came out differently in the two runs. */
export interface Parting {
  readonly phase?: string
  readonly task: string
  readonly hosts: readonly string[]
  readonly before: Side
  readonly after: Side
}

export interface Comparison {
  /** Undefined where a run does not hold its inventory, as a bare log does not. */
  readonly inventory?: readonly InventoryChange[]
  /** In the order of the first run. */
  readonly partings: readonly Parting[]
  /** `parted` counts those that `partings` has no room for too. */
  readonly tasks: {
    readonly shared: number
    readonly parted: number
    readonly onlyBefore: number
    readonly onlyAfter: number
  }
}

const MAX_PARTINGS = 20

/** Each recording salts its digests anew, so secrets are compared as they are shown. */
const withoutDigests = (_key: string, value: unknown): unknown =>
  isJsonObject(value) && '$secret' in value ? value.shown : value

function settingsOf({ groups, hosts, extraVars }: InventorySnapshot): Map<string, string> {
  const scopes: [string, Record<string, Json>][] = [
    ...Object.entries(groups).flatMap(([name, group]): typeof scopes => [
      [
        `[${name}]`,
        Object.fromEntries(
          name === 'all' ? [] : [...group.hosts, ...group.children].map((member) => [member, 'listed']),
        ),
      ],
      [`[${name}:vars]`, group.vars],
    ]),
    ...Object.entries(hosts),
    ['Overrides', extraVars],
  ]
  const text = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value, withoutDigests))
  return new Map(
    scopes.flatMap(([where, variables]) =>
      Object.entries(variables).map(([name, value]) => [JSON.stringify([where, name]), text(value)]),
    ),
  )
}

function inventoryChanges(first: InventorySnapshot, second: InventorySnapshot): InventoryChange[] {
  const [before, after] = [settingsOf(first), settingsOf(second)]
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((key) => before.get(key) !== after.get(key))
    .map((key) => {
      const [where, name] = JSON.parse(key) as [string, string]
      return { where, name, before: before.get(key), after: after.get(key) }
    })
}

/** A task is known by its play, its name as written and which one of that name it is, since edits add and remove tasks. */
function indexByKey({ tasks }: Recording): Map<string, number> {
  const seen = new Map<string, number>()
  return new Map(
    tasks.map((task, index) => {
      const name = [task.play, task.role, task.name].join('\n')
      seen.set(name, (seen.get(name) ?? 0) + 1)
      return [`${name}\n${seen.get(name)}`, index]
    }),
  )
}

function sideOf(task: RecordedTask, index: number, host: string): Side {
  const result = task.results.get(host)!
  const failed = result.status !== 'ok' && result.status !== 'skipped'
  return { status: result.status, index, message: failed ? messageOf(task, result) : undefined }
}

export function compareRuns(before: Recording, after: Recording): Comparison {
  const [first, second] = [indexByKey(before), indexByKey(after)]
  const pairs = [...first].flatMap(([key, index]) => (second.has(key) ? [[index, second.get(key)!] as const] : []))
  const phases = recordedPhases(before)
  const partings = pairs.flatMap(([left, right]): Parting[] => {
    const [one, other] = [before.tasks[left]!, after.tasks[right]!]
    const hosts = [...one.results].flatMap(([host, { status }]) =>
      (other.results.get(host)?.status ?? status) === status ? [] : host,
    )
    if (!hosts[0]) return []
    const sides = { before: sideOf(one, left, hosts[0]), after: sideOf(other, right, hosts[0]) }
    return [{ phase: phases.of(one)?.title, task: titleOf(one), hosts, ...sides }]
  })
  return {
    inventory: before.inventory && after.inventory && inventoryChanges(before.inventory, after.inventory),
    partings: partings.slice(0, MAX_PARTINGS),
    tasks: {
      shared: pairs.length,
      parted: partings.length,
      onlyBefore: first.size - pairs.length,
      onlyAfter: second.size - pairs.length,
    },
  }
}
