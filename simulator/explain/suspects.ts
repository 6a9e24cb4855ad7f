import { walkReads, type Read, type RunFailure } from '../engine'
import { isGlobal } from '../jinja/globals'
import type { Cause } from './verdict'

/** Something that a failing task read, and that the user can change. */
export interface Suspect {
  readonly kind: Cause['kind']
  readonly read: Read
  /** The reads that lead from the task to it, itself last. */
  readonly trail: readonly Read[]
  /** How far it lies from the task: one for each template, more for each task between. */
  readonly distance: number
  /** Whether it is among what made the task fail, and not merely what the task read. */
  readonly decisive: boolean
}

/** What a host answered owes little to any one of the many things that its module was given. */
const COST_OF_CROSSING: Partial<Record<string, number>> = { fact: 6, register: 2, group: 1, 'set-fact': 1 }

const MAX_VISITS = 200_000

function kindOf({ name, definition, group, reads }: Read): Cause['kind'] | undefined {
  if (!definition && isGlobal(name)) return undefined
  if (group) return definition?.span ? 'group' : definition || reads.length > 0 ? undefined : 'missing-group'
  switch (definition?.kind) {
    case undefined:
      return 'missing-variable'
    // A default that is worked out from other variables is only a step on the way to those.
    case 'role-default':
      return reads.some((read) => read.definition?.kind === 'inventory') ? undefined : 'missing-variable'
    case 'inventory':
    case 'extra':
      return 'variable'
    case 'evidence':
      return 'site'
    case 'fact':
      return definition.span || definition.source === 'recorded' ? 'fact' : undefined
    default:
      return undefined
  }
}

interface Route {
  readonly read: Read
  readonly distance: number
  readonly from?: Route
}

const trailOf = (route: Route | undefined): Read[] => (route ? [...trailOf(route.from), route.read] : [])

/** The shortest route to each read, by a queue for each distance. */
function* routes(roots: readonly Read[]): Generator<Route> {
  const seen = new Set<Read | readonly Read[]>()
  const queues: Route[][] = []
  const enqueue = (reads: readonly Read[], distance: number, from?: Route): void => {
    if (seen.has(reads)) return
    seen.add(reads)
    // The latest read first: a plugin fails on the host that it looked at last.
    for (const read of [...reads].reverse()) {
      if (read.name === '') enqueue(read.reads, distance, from)
      else (queues[distance] ??= []).push({ read, distance, from })
    }
  }
  enqueue(roots, 0)
  for (let distance = 0; distance < queues.length && seen.size < MAX_VISITS; distance++) {
    for (const route of queues[distance] ?? []) {
      const { read } = route
      if (seen.has(read)) continue
      seen.add(read)
      yield route
      enqueue(read.reads, distance + 1, route)
      enqueue(read.definition?.reads ?? [], distance + (COST_OF_CROSSING[read.definition?.kind ?? ''] ?? 1), route)
    }
  }
}

/** Gives the read of a fact that the user has stated, with its place in their file. */
export type Statements = (host: string, fact: string) => Read | undefined

export function suspectsOf({ reads, decisive, result }: RunFailure, statement: Statements): Suspect[] {
  const deciding = new Set<Read>()
  walkReads(decisive, (read) => (deciding.add(read), read.definition?.kind !== 'fact'))
  const suspects: Suspect[] = []
  for (const route of routes(reads)) {
    const { name, host = result?.host, definition } = route.read
    const read = (definition?.kind === 'fact' && host !== undefined && statement(host, name)) || route.read
    const { distance } = route
    const kind = kindOf(read)
    if (kind) suspects.push({ kind, read, trail: trailOf(route), distance, decisive: deciding.has(route.read) })
  }
  return suspects
}
