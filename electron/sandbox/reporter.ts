import type { Step } from '../../simulator/engine/run'
import { ask, send } from './channel'
import type { Progress } from './protocol'

const HEARTBEAT_MILLISECONDS = 30
const NOWHERE: Progress = { steps: 0, play: '', task: '' }

/** Keeps the parent told of where a job is, and learns from it when to give up. */
export class Reporter {
  private controller = new AbortController()
  private progress = NOWHERE
  private lastBeat = 0

  /** Gives the signal of the job that now begins. */
  begin(): AbortSignal {
    this.controller = new AbortController()
    this.progress = NOWHERE
    this.lastBeat = performance.now()
    return this.controller.signal
  }

  step({ index, play, name, span }: Step): void {
    this.progress = { steps: index, play: play.name, task: name, span }
    this.beat()
  }

  /** Python may never come back, so the parent hears of each new place in it at once. */
  enterPython(plugin: string): void {
    if (plugin !== this.progress.plugin) {
      this.progress = { ...this.progress, plugin }
      send({ kind: 'position', progress: this.progress })
    }
  }

  beat(): void {
    const now = performance.now()
    if (now - this.lastBeat < HEARTBEAT_MILLISECONDS) return
    this.lastBeat = now
    if (!ask<boolean>({ kind: 'heartbeat', progress: this.progress })) return
    this.controller.abort()
    // One task on thousands of hosts takes seconds, so its end is not waited for.
    this.controller.signal.throwIfAborted()
  }
}
