import type { Position, Progress, Question } from '../../sandbox/protocol'
import type { SandboxProcess } from './sandbox-process'

interface Caller {
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
}

/** Follows one call, and ends the process when its heartbeats stop. Nothing gentler stops every endless loop. */
export class Watchdog {
  /** Where the child was last heard from. */
  position?: Progress
  /** Why the process was ended, if it was. */
  complaint?: string
  private timer?: NodeJS.Timeout
  private process?: SandboxProcess

  constructor(
    private readonly stallSeconds: number,
    private readonly cancelSeconds: number,
    private readonly caller: Caller,
  ) {}

  async watch<T>(process: SandboxProcess, work: () => Promise<T>): Promise<T> {
    const rewind = (): void => this.rewind()
    this.process = process
    this.caller.signal?.addEventListener('abort', rewind)
    rewind()
    try {
      return await work()
    } finally {
      this.caller.signal?.removeEventListener('abort', rewind)
      this.process = undefined
      clearTimeout(this.timer)
    }
  }

  /** Gives whether the child should give up. */
  hear({ kind, progress }: Position | Extract<Question, { kind: 'heartbeat' }>): boolean {
    this.position = progress
    if (kind === 'heartbeat') {
      this.rewind()
      this.caller.onProgress?.(progress)
    }
    return this.caller.signal?.aborted ?? false
  }

  /** The time that the child spends waiting for the parent is not held against it. */
  excuse<T>(wait: Promise<T>): Promise<T> {
    clearTimeout(this.timer)
    return wait.finally(() => this.rewind())
  }

  throwIfCancelled(): void {
    this.caller.signal?.throwIfAborted()
  }

  private rewind(): void {
    const { process } = this
    if (!process) return
    const seconds = this.caller.signal?.aborted ? this.cancelSeconds : this.stallSeconds
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      this.complaint = `it made no progress for ${seconds} seconds, and was stopped`
      process.stop()
    }, seconds * 1000)
  }
}
