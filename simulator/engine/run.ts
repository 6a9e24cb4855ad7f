import type { Span } from '../base/span'
import type { Membership } from '../inventory/model'
import type { Dict, LazyMapping, Value } from '../values/value'
import type { Definition, Read } from './reads'
import type { AnswerSource } from './world'

/** One play as it ran. */
export interface PlayRun {
  readonly name: string
  readonly span: Span
  /** The playbook files that lead to it, from the one that was run to the one that holds it. */
  readonly playbooks: readonly string[]
  /** Which entry of the playbook that was run it is, or was imported by. */
  readonly entry: number
  readonly hosts: readonly string[]
  /** What its `hosts:` pattern read. */
  readonly reads: readonly Read[]
}

/** One task's turn, for all the hosts that take it. */
export interface Step {
  readonly index: number
  readonly play: PlayRun
  /** As Ansible prints it after the role: templated for the first host, or the action where it has none. */
  readonly name: string
  /** The whole of what Ansible prints between the brackets of `TASK [...]`. */
  readonly title: string
  /** As written, or empty. */
  readonly rawName: string
  readonly role?: string
  /** Without any collection prefix. Fact gathering is `gather_facts`. */
  readonly action: string
  /** With links resolved. Undefined for tasks that Ansible adds, such as fact gathering. */
  readonly span?: Span
  /** The include and import tasks that lead to it, outermost first. */
  readonly includes: readonly Span[]
  /** Its `when`, with those that it inherits, as written. */
  readonly conditions: readonly Value[]
  readonly handler: boolean
  readonly noLog: boolean
  readonly results: readonly TaskResult[]
}

export type TaskStatus = 'ok' | 'skipped' | 'failed' | 'ignored' | 'rescued'

/** What came of a task, or of one of its loop items, on one host. */
export interface Outcome {
  /** As `register` would hold it. */
  readonly result: Dict
  /** Templated. Undefined where the task was skipped, looped, or failed before its action. */
  readonly args?: Dict
  /** The host that it ran on, where it was delegated. */
  readonly target?: string
  readonly source: AnswerSource
  /** What its conditions read. */
  readonly conditionReads: readonly Read[]
  /** All else that it read, in order. */
  readonly reads: readonly Read[]
  /** What `copy` or `template` sent to the host. */
  readonly content?: Value
}

export interface TaskResult extends Outcome {
  readonly step: Step
  readonly host: string
  readonly status: TaskStatus
  readonly changed: boolean
  readonly unreachable?: boolean
  readonly items?: readonly Outcome[]
  /** Why it failed. */
  readonly message?: string
}

/** A failure that stands: neither ignored nor rescued. */
export interface RunFailure {
  /** The step that failed or, for an error that ends Ansible itself, the last one before it. */
  readonly step?: Step
  /** Undefined for an error that ends Ansible itself, such as a file that does not load. */
  readonly result?: TaskResult
  readonly span?: Span
  readonly message: string
  /** The loop item that it failed on. */
  readonly item?: Value
  /** All that the task read, and the part of it that decided the failure. */
  readonly reads: readonly Read[]
  readonly decisive: readonly Read[]
}

/** Something that the run took on trust, or could not do. */
export interface Note {
  readonly text: string
  readonly step?: Step
  readonly hosts: readonly string[]
}

export interface Run {
  readonly plays: readonly PlayRun[]
  readonly steps: readonly Step[]
  readonly failures: readonly RunFailure[]
  readonly assumptions: readonly Note[]
  readonly unsupported: readonly Note[]
  /** With the hosts and groups that the run added. */
  readonly membership: Membership
  /** The groups that the playbooks looked for and never fill themselves, so only an inventory can have them. */
  readonly groupsAskedFor: readonly string[]
  /** `hostvars[host]` as the run left it. */
  hostVariables(host: string): LazyMapping
  /** Each definition of a name that a host has outside any play, the winner first. */
  definitions(host: string, name: string): readonly Definition[]
}
