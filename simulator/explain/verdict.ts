import type { Fix } from '../base/span'

/** What a prediction says. Plain data without secrets: `phasecast predict --json` prints it as it is. */
export interface Verdict {
  readonly outcome: 'pass' | 'fail' | 'at-risk' | 'unknown'
  /** The first failure that stands. */
  readonly failure?: Failure
  /** Independent failures that would follow once the first is mended. */
  readonly laterFailures: readonly Failure[]
  readonly findings: readonly Finding[]
  readonly risks: readonly Risk[]
  readonly phases: readonly Phase[]
  readonly assumptions: readonly Remark[]
  /** What the simulator met and cannot do. */
  readonly unsupported: readonly Remark[]
  readonly tree: { readonly root: string; readonly release?: string }
  readonly ansibleVersion: string
  readonly hostCount: number
  readonly resultCount: number
}

export interface Cause {
  /** A variable (set or missing), a group, a fact, `images` or `ansible_version`. */
  readonly name: string
  readonly kind: 'variable' | 'missing-variable' | 'group' | 'missing-group' | 'fact' | 'site'
  /** Absolute. */
  readonly file?: string
  readonly line?: number
  readonly column?: number
  readonly host?: string
  /** Shortened, and absent for a secret. */
  readonly value?: string
  /** For a failure's likeliest cause: its line without secrets, and the part to mark. */
  readonly source?: { readonly text: string; readonly start: number; readonly length: number }
}

/** One link of the chain from a failing task back to its likeliest cause. */
export interface Link {
  readonly text: string
  /** Absolute. */
  readonly file?: string
  readonly line?: number
}

export interface Failure {
  /** Null outside any phase. */
  readonly phase: string | null
  /** From the tree's root. */
  readonly restart: string | null
  readonly task: string | null
  /** `file:line` from the tree's root, with links resolved. */
  readonly path: string | null
  readonly hosts: readonly string[]
  readonly message: string
  /** Likeliest first. */
  readonly causes: readonly Cause[]
  readonly chain: readonly Link[]
  readonly fixes: readonly Fix[]
  /** Seconds from the start of the run, where recordings tell. */
  readonly secondsIn?: number
  /** Set where the failure is a recorded one that nothing has changed. */
  readonly recordedKey?: string
}

export interface Finding {
  readonly id: string
  /** Tells this finding from others of its id, and stays the same across edits elsewhere. */
  readonly key: string
  readonly severity: 'error' | 'warning' | 'info'
  readonly phase: string | null
  readonly message: string
  readonly seen?: string
  readonly wanted?: string
  /** What to do, in words. */
  readonly advice?: string
  readonly causes: readonly Cause[]
  readonly fixes: readonly Fix[]
  /** The user's reason. A silenced finding does not count towards the outcome. */
  readonly silenced?: string
}

/** A recorded failure or interruption that may or may not happen again. */
export interface Risk {
  readonly key: string
  readonly phase: string | null
  readonly task: string
  readonly hosts: readonly string[]
  readonly message: string
  /** The variables behind it that have changed since. */
  readonly changed: readonly string[]
}

export interface Phase {
  readonly id: string
  readonly title: string
  readonly status: 'pass' | 'fail' | 'at-risk' | 'unknown' | 'not-reached'
  /** The playbook that runs this phase alone, from the tree's root. */
  readonly playbook: string | null
  /** From recordings. */
  readonly seconds?: number
}

export interface Remark {
  readonly text: string
  readonly phase: string | null
  readonly path?: string
  readonly hosts: readonly string[]
}

/** The failure that stands, then the later ones. */
export const everyFailure = ({ failure, laterFailures }: Verdict): readonly Failure[] =>
  failure ? [failure, ...laterFailures] : laterFailures
