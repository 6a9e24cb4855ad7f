import { shellQuote } from '../../../simulator/values/shell'
import { RECORDER_SHELL } from '../recorder'
import type { Launch, Terminal } from '../terminals'
import type { Attempt } from './attempt'
import wrapper from './attempt.sh?raw'
import privatePlaces from './private-places.sh?raw'
import type { InventorySnapshot } from './snapshot'

export const WRAPPER = `${RECORDER_SHELL}\n\n${privatePlaces}\n${wrapper}`

export type RunState = 'running' | 'over' | 'unreachable'

export type AttemptName = Pick<Attempt, 'number' | 'token'>

/** Where Ansible runs. Every path that it gives is a word for its own shell, already quoted. */
export interface ControlHost {
  readonly origin: 'here' | 'ssh'
  /** For messages. */
  readonly name: string
  readonly tree: string
  inventories(snapshot: InventorySnapshot): string[]
  attemptFolder(attempt: AttemptName): string
  /** Logs in, with any prompts in the terminal. Gives whether that worked. */
  connect(terminal: Terminal): Promise<boolean>
  /** Runs a shell script with no terminal, and gives what it printed. */
  ask(script: string): Promise<string>
  inTerminal(script: string): Launch
  /** Puts the attempt's folder where the run needs it. */
  send(attempt: Attempt, earlier: readonly Attempt[]): Promise<void>
  /**
   * Brings the recording, the output and the exit status in the attempt's own folder up to date. A run that has not
   * begun by now never will, unless this is `patient`.
   */
  refresh(attempt: Attempt, options?: { patient?: boolean }): Promise<RunState>
}

/** A script that carries the wrapper with it, so that it depends on no file that may be missing or someone else's. */
export const wrapperCall = (...words: string[]): string => `set -- ${words.join(' ')}\n${WRAPPER}`

/** A path as a user types it for a control host: `~` and a relative path both start at the home folder there. */
export const pathWord = (path: string): string =>
  path.startsWith('/') ? shellQuote(path) : `"$HOME"/${shellQuote(path.replace(/^~(\/|$)/, '') || '.')}`
