export interface Size {
  readonly columns: number
  readonly rows: number
}

/** What a terminal can do to whatever is behind it: a pty, a file being shown, a simulated run. */
export interface Program {
  /** Gives the exit code. */
  readonly exited: Promise<number>
  /** Keystrokes. */
  write?(data: string): void
  resize?(size: Size): void
  /** The viewers have fallen behind. Print no more until `resume`. */
  pause(): void
  resume(): void
  /** The terminal is closing. */
  hangUp(): void
}

export type Launch = (print: (text: string) => void, size: Size) => Program
