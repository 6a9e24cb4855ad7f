import type { FileKind } from '../base/files'
import type { Dict, LazyMapping, Unknown, Value } from '../values/value'
import type { Read } from './reads'
import type { Step } from './run'

export type AnswerSource = 'computed' | 'recorded' | 'modelled' | 'unknown'

/** One task, on one host, for one loop item. */
export interface TaskCall {
  readonly step: Step
  /** The task's `inventory_hostname`. */
  readonly host: string
  /** The position in the loop, and the item. Undefined where the task has no loop. */
  readonly loop?: { readonly index: number; readonly item: Value }
  /** The task's variables, templated. Each one that is read counts as read by the task. */
  readonly variables: LazyMapping
}

/**
 * A module about to run on a host. The controller's part of an action is already done:
 * - `copy` and `template` arrive as `copy` with `dest` and `content` (Unknown where it cannot be known), with
 *   `_original_basename` where there was a source; a folder arrives as `_files`, a dict of relative path to content;
 * - `shell` arrives as `command` with `_uses_shell`, and fact gathering as `setup`;
 * - `script`, `unarchive` and `assemble` have had their source on the control host found;
 * - `fetch`, `synchronize`, `package`, `service`, `raw`, `reboot` and `wait_for_connection` arrive as themselves.
 */
export interface ModuleCall extends TaskCall {
  /** Without any collection prefix. */
  readonly module: string
  /** Templated, without omitted ones. Free-form text is `_raw_params`. May hold Unknown at any depth. */
  readonly args: Dict
  /** The host that it runs on, after delegation. */
  readonly target: string
  /** Whether that is the control host, by a local connection. */
  readonly local: boolean
  /** The module's file, where the tree brings its own. */
  readonly modulePath?: string
  /** Whether one of the tree's action plugins asks, and not the task itself. */
  readonly nested: boolean
  readonly checkMode: boolean
  /** What the task has read so far. The list grows until the task ends. */
  readonly reads: readonly Read[]
  /** Set for `async` tasks. With `poll: 0` the task does not wait. */
  readonly async?: { readonly poll: number }
}

export interface Answer {
  /** As the module would return it. The engine adds `stdout_lines`, `stderr_lines` and `failed` from `rc`. */
  readonly result: Dict
  readonly source: AnswerSource
  readonly unreachable?: boolean
  /**
   * The result is a guess: conditions follow it, and a failure that rests on it is listed as an assumption. A list
   * names only the entries of `ansible_facts` that are made up.
   */
  readonly invented?: boolean | readonly string[]
  /** What else decided the answer, such as stated facts or the tasks that labelled the nodes. */
  readonly reads?: readonly Read[]
  /** A sentence for the verdict's list of assumptions. Equal sentences are listed once. */
  readonly assumption?: string
  /** The task's status is known from a recording, so `until`, `failed_when` and `changed_when` are not applied. */
  readonly settled?: boolean
}

/** The control host's files and environment, with what the run has written there laid over them. */
export interface ControlHost {
  kind(path: string): FileKind | Unknown | undefined
  read(path: string): string | Unknown | undefined
  list(path: string): readonly string[]
  environment(name: string): string | Unknown | undefined
  /** The folder that ansible-playbook starts in. */
  readonly workingFolder: string
}

/** What the engine needs of hosts. The optional hooks let a recording steer the run. */
export interface World {
  readonly control: ControlHost
  run(call: ModuleCall): Answer
  /** Called before a step runs on any host. */
  begin?(step: Step): void
  /** May overrule whether a task runs. `reads` is what its conditions read. */
  decide?(call: TaskCall, runs: boolean | Unknown, reads: readonly Read[]): boolean | Unknown
  /** May replace the answer of a task's action, be it a module, a controller action or the tree's own plugin. */
  conclude?(call: TaskCall, args: Dict, answer: Answer, reads: readonly Read[]): Answer
}
