export { differingEffects, effectsOf, withoutTemporaryNames, type Effect } from './effects'
export { staleFiles, type StaleFile } from './stale-files'

/** A file or a task's arguments, as really run and as the edited inventory would have it. Secrets are masked. */
export interface Change {
  readonly phase: string
  /** The file's path, or the task's name. */
  readonly subject: string
  readonly kind: 'file' | 'arguments'
  readonly hosts: readonly string[]
  readonly before: string
  readonly after: string
}

/** What an edit means for a half-finished install. */
export interface Impact {
  /**
   * - `resume`: it touches nothing that has completed.
   * - `go-back`: it changes a completed phase, and running that again applies it.
   * - `not-applied`: a second attempt leaves something as it was.
   */
  readonly kind: 'resume' | 'go-back' | 'not-applied'
  /** The phase to run next. Undefined where all are complete and none is changed. */
  readonly phase?: { readonly id: string; readonly title: string }
  readonly advice: string
  readonly changes: readonly Change[]
  /** What a second attempt would not change. */
  readonly notApplied: readonly Change[]
  readonly waysOut: readonly { readonly title: string; readonly playbook: string }[]
}
