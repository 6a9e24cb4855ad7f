import { printable } from '../../../simulator/base/text'
import type { Launch, Program, Size } from './program'

/** In characters, as are the rest. What a window gets back after a reload. */
const REPLAY = 1024 ** 2
/** The program is paused while a viewer has more than the first to draw, until it has less than the second. */
const HIGH_WATER = 512 * 1024
const LOW_WATER = 128 * 1024
/** A pty gives a few kilobytes at a time, and a message for each would cost more than drawing it. */
const BATCH = 32 * 1024
const BATCH_MILLISECONDS = 4

/** A stretch of output. `end` counts all that the terminal has printed up to the end of it. */
export interface Output {
  readonly text: string
  readonly end: number
}

export interface Viewer {
  /** Says that all up to `end` is drawn. */
  acknowledge(end: number): void
  detach(): void
}

interface Seat {
  readonly show: (output: Output) => void
  drawn: number
}

/** Lives outside the window, so it outlasts a reload. Programs take turns in it. */
export class Terminal {
  /** Ctrl-C was typed, be it only between two programs. */
  interrupted = false
  private readonly seats = new Set<Seat>()
  private readonly kept: Output[] = []
  private program?: Program
  private size: Size = { columns: 120, rows: 24 }
  private printed = 0
  private pending = ''
  private timer?: NodeJS.Timeout
  private paused = false
  private readonly closing = new AbortController()

  get closed(): AbortSignal {
    return this.closing.signal
  }

  /** Gives the program's exit code. */
  async run(launch: Launch): Promise<number> {
    this.closed.throwIfAborted()
    const program = (this.program = launch((text) => this.print(text), this.size))
    try {
      return await program.exited
    } finally {
      this.program = undefined
      this.paused = false
      this.flush()
    }
  }

  print(text: string): void {
    this.pending += text
    if (this.pending.length >= BATCH) this.flush()
    else this.timer ??= setTimeout(() => this.flush(), BATCH_MILLISECONDS)
  }

  /** A line of Phasecast's own, set apart from a program's. Control characters in it are not obeyed. */
  say(text: string): void {
    this.print(`\x1b[0;1m${printable(text).replaceAll('\n', '\r\n')}\x1b[0m\r\n`)
    this.flush()
  }

  write(data: string): void {
    this.interrupted ||= data.includes('\x03')
    this.program?.write?.(data)
  }

  resize(size: Size): void {
    this.size = size
    this.program?.resize?.(size)
  }

  /** Shows what is kept of the output past `since`, and then all that follows. */
  attach(show: (output: Output) => void, since = 0): Viewer {
    this.flush()
    const missed = this.kept.filter(({ end }) => end > since)
    const seat = { show, drawn: missed[0] ? missed[0].end - missed[0].text.length : this.printed }
    this.seats.add(seat)
    missed.forEach(show)
    return {
      acknowledge: (end) => {
        seat.drawn = Math.max(seat.drawn, end)
        this.regulate()
      },
      detach: () => {
        this.seats.delete(seat)
        this.regulate()
      },
    }
  }

  get length(): number {
    return this.printed + this.pending.length
  }

  close(): void {
    this.closing.abort()
    this.seats.clear()
    this.regulate()
    this.program?.hangUp()
  }

  private flush(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    if (!this.pending) return
    const output = { text: this.pending, end: (this.printed += this.pending.length) }
    this.pending = ''
    this.kept.push(output)
    while (this.kept[0]!.end < this.printed - REPLAY) this.kept.shift()
    for (const seat of this.seats) seat.show(output)
    this.regulate()
  }

  private regulate(): void {
    const behind = Math.max(0, ...[...this.seats].map(({ drawn }) => this.printed - drawn))
    const pause = behind > (this.paused ? LOW_WATER : HIGH_WATER)
    if (pause === this.paused || !this.program) return
    this.paused = pause
    this.program[pause ? 'pause' : 'resume']()
  }
}
