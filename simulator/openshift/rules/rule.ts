import type { Remedy } from '../../explain/remedies'
import type { Suspect } from '../../explain/suspects'
import type { FindingId } from './catalogue'
import type { Install } from './views/install'

export type { Remedy }

export type Culprit = Pick<Suspect, 'kind' | 'read'>

/** What a rule saw. The catalogue adds the severity and the usual advice. */
export interface Observation {
  readonly id: FindingId
  /** Tells it from others of its id, such as a variable's name or a field's path. */
  readonly subject: string
  readonly phase: string | null
  readonly message: string
  readonly seen: string
  readonly wanted: string
  /** In place of the catalogue's. */
  readonly advice?: string
  /** One severity lower, in the case that the catalogue names. */
  readonly mild?: boolean
  /** Likeliest first. */
  readonly culprits: readonly Culprit[]
  readonly remedy?: Remedy
}

export type Rule = (install: Install) => Iterable<Observation>

/** "a, b and c", cut short where there are many. */
export function listed(items: Iterable<string>, limit = 3): string {
  const all = [...new Set(items)]
  const shown = all.length > limit + 1 ? [...all.slice(0, limit), `${all.length - limit} more`] : all
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? 'none')
}
