import type { Read } from '../engine/reads'
import type { Step } from '../engine/run'

/** Something that a task needed from outside its host. */
export interface LedgerEntry {
  readonly kind: 'package' | 'image' | 'url' | 'repository'
  /** As it was asked for: a package with its version pattern, an image reference, a URL. */
  readonly name: string
  readonly use: 'install' | 'query' | 'pull' | 'inspect' | 'contact' | 'configure'
  readonly step: Step
  /** The host that needs it, after delegation. */
  readonly host: string
  readonly reads: readonly Read[]
}
