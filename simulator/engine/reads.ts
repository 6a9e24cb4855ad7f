import type { Span } from '../base/span'
import type { Setting } from '../inventory/model'
import type { Value } from '../values/value'
import type { AnswerSource } from './world'

export type DefinitionKind =
  | 'inventory'
  | 'extra'
  | 'role-default'
  | 'role-var'
  | 'play-var'
  | 'task-var'
  | 'parameter'
  | 'included-var'
  | 'added-host-var'
  | 'fact'
  | 'set-fact'
  | 'register'
  | 'loop'
  | 'magic'
  /** Not a variable: the members of a group, read through `groups` or `group_names`. */
  | 'group'
  /** Not a variable: something that the world consulted, such as `images` or `resolves_to`. */
  | 'evidence'

/** One value that a name can have, and where it came from. */
export interface Definition {
  readonly name: string
  readonly kind: DefinitionKind
  readonly value: Value
  /** Whether the value is used as it stands. Otherwise it is templated when read. */
  readonly final: boolean
  /** It holds text from a host or a lookup. */
  readonly unsafe?: boolean
  readonly span?: Span
  /** For `inventory` and `extra`. */
  readonly setting?: Setting
  /** What the task that made it had read. */
  readonly reads?: readonly Read[]
  /** For what the world answered. */
  readonly source?: AnswerSource
  /** The model made it up, so no failure may rest on it. */
  readonly invented?: boolean
}

/**
 * One use of a name. Reads form a graph without cycles whose nodes are shared between tasks and hosts: walk it with
 * `walkReads`, never by plain recursion.
 */
export interface Read {
  /** Empty for one condition or template as a whole, which `walkReads` passes through. */
  readonly name: string
  /** Undefined where nothing sets the name. */
  readonly definition: Definition | undefined
  /** Whose variable it is, where it was read through `hostvars`. */
  readonly host?: string
  /** Set for a group, present or missing, as opposed to a variable. */
  readonly group?: boolean
  /** What templating the definition read in turn. */
  readonly reads: readonly Read[]
  /** The templated value, where the engine made the read and it gave one. */
  readonly value?: Value
  /** Whether templating it raised an error. */
  readonly failed?: boolean
}

/**
 * Visits each read once, nearest first, through templates and through the tasks that made each value.
 * Where `visit` returns false, what lies behind that read is left out.
 */
export function walkReads(roots: readonly Read[], visit: (read: Read, depth: number) => boolean | void): void {
  const seen = new Set<Read | readonly Read[]>()
  let level: (readonly Read[])[] = [roots]
  for (let depth = 0; level.length > 0; depth++) {
    const next: (readonly Read[])[] = []
    for (const reads of level) {
      if (seen.has(reads)) continue
      seen.add(reads)
      for (const read of reads) {
        if (seen.has(read)) continue
        seen.add(read)
        if (read.name === '') level.push(read.reads)
        if (read.name === '' || visit(read, depth) === false) continue
        if (read.reads.length > 0) next.push(read.reads)
        if (read.definition?.reads) next.push(read.definition.reads)
      }
    }
    level = next
  }
}

/** Whether any of the reads, or of those behind them, is as `wanted`. It stops at the kinds that `stopsAt` names. */
export function anyRead(
  reads: readonly Read[],
  wanted: (read: Read) => boolean,
  stopsAt: readonly DefinitionKind[] = [],
): boolean {
  let found = false
  walkReads(reads, (read) => !(found ||= wanted(read)) && !stopsAt.some((kind) => kind === read.definition?.kind))
  return found
}
