/** What each file of `commands/` exports as `command`. The file's name is the command's. */
export interface Command {
  /** One line for `phasecast --help`. */
  readonly summary: string
  /** For `phasecast NAME --help`, and after a wrong call. */
  readonly usage: string
  /** Gives the exit code. InputError, UsageError and the errors of `util.parseArgs` are printed, and exit 2. */
  run(args: string[]): Promise<number>
}

export class UsageError extends Error {}
