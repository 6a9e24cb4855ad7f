import type { FileKind } from '../base/files'
import type { Dict } from '../values/value'

export interface CommandResult {
  readonly rc: number
  readonly stdout: string
  readonly stderr: string
}

/**
 * The host as a module that runs whole sees it: all of its file access, its commands and its facts come from here.
 * Each method throws Unsupported where the model cannot answer, which ends the module as `stuck`.
 */
export interface ModuleHost {
  kind(path: string): FileKind | undefined
  /** Undefined where there is no such file. */
  read(path: string): string | undefined
  list(path: string): readonly string[]
  write(path: string, content: string): void
  /** With its parents. */
  makeFolder(path: string): void
  /** With all that is in it. */
  remove(path: string): void
  /** `run_command` and `subprocess`. A list is argv; text is a command line. */
  runCommand(command: string | readonly string[], input?: string): CommandResult
  /** What `setup` would gather, with the `ansible_` prefixes. Also serves `socket.getfqdn` and the like. */
  facts(): Dict
  /** The body that `fetch_url` gets. Undefined where nothing listens. Nothing is contacted. */
  fetch(url: string): string | undefined
  /** `socket.gethostbyname`. Undefined where the name does not resolve. */
  resolve(name: string): string | undefined
}

export interface TreeModuleCall {
  readonly name: string
  /** The module's file in the tree. */
  readonly path: string
  /** May hold Unknown and LazyMapping at any depth. An Unknown argument passes every check. */
  readonly args: Dict
  readonly checkMode: boolean
}

export type TreeModuleOutcome =
  /** `exit_json`, or `fail_json` with `failed: true`. An uncaught exception is a failure whose `msg` starts "MODULE FAILURE". */
  | { readonly kind: 'finished'; readonly result: Dict }
  /** It needs what is not to be had: a library that only real hosts have, an unknown value, the network. */
  | { readonly kind: 'stuck'; readonly what: string }

/** What the world needs of the tree's own Python. */
export interface TreeModules {
  /**
   * Runs a module as far as its `AnsibleModule(...)`. Gives the failed result where the arguments are refused, and
   * undefined where they are sound or the module cannot get that far.
   */
  checkArguments(call: TreeModuleCall): Dict | undefined
  /** Runs a module to its end. */
  run(call: TreeModuleCall, host: ModuleHost): TreeModuleOutcome
}
