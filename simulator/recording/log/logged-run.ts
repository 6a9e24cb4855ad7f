import {
  FORMAT,
  FORMAT_VERSION,
  type EndEvent,
  type RecordingEvent,
  type ReportEvent,
  type StartEvent,
  type TaskEvent,
} from '../format'
import type { Draft, Writable } from './result-line'

/** The events of one run in a log, with what the log leaves unsaid filled in. */
export class LoggedRun {
  readonly start: Writable<StartEvent> = { event: 'start', format: FORMAT, version: FORMAT_VERSION, source: 'log' }
  readonly events: RecordingEvent[] = [this.start]
  task?: Writable<TaskEvent>
  end?: Writable<EndEvent>
  report?: ReportEvent
  /** Whether Ansible has stopped, so that another play belongs to another run. */
  over = false
  /** Whether it holds more than an error from before the first play. */
  substantial = false
  private taskCount = 0
  /** Of the current task, by host: the result that its items add up to. Ansible does not print it. */
  private readonly loops = new Map<string, Draft>()
  private failedHere: Draft[] = []
  /** Each host's latest failure, while it may still prove to have been rescued. */
  private readonly failures = new Map<string, { readonly event: Draft; readonly play: number; wentOn: boolean }>()
  private playCount = 0

  /** Seconds since the run's first line. */
  since(time: number | undefined): number | undefined {
    return time === undefined ? undefined : Math.round((time - (this.start.time ??= time)) * 1000) / 1000
  }

  beginPlay(name: string, t: number | undefined): void {
    this.closeTask()
    this.playCount++
    this.events.push({ event: 'play', t, name })
  }

  beginTask(title: string, handler: boolean, t: number | undefined): void {
    this.closeTask()
    const split = title.indexOf(' : ')
    const inRole = split > 0 && title.indexOf(' ') === split
    this.task = { event: 'task', t, id: ++this.taskCount, name: inRole ? title.slice(split + 3) : title }
    if (inRole) this.task.role = title.slice(0, split)
    if (handler) this.task.handler = true
    this.substantial = true
    this.events.push(this.task)
  }

  addResult(event: Draft): void {
    this.events.push(event)
    if (event.event === 'item') return this.addItem(event)
    this.loops.delete(event.host)
    this.settle(event)
  }

  /** `...ignoring` names no host: it follows a host's failure, or the last of its items. */
  ignoreFailure(): void {
    const failed = (event: Draft): boolean => event.status === 'failed'
    const event = this.failedHere.findLast(failed) ?? [...this.loops.values()].find(failed)
    if (event) event.status = 'ignored'
  }

  beginRecap(t: number | undefined): void {
    this.closeTask()
    this.over = this.substantial = true
    this.events.push((this.end = { event: 'end', t, hosts: [], failedHosts: [] }))
  }

  beginReport(title: string): void {
    this.closeTask()
    this.over = this.substantial = true
    this.events.push((this.report = { event: 'report', title, lines: [] }))
  }

  abort(message: string, interrupted: boolean, t: number | undefined): void {
    // A failed item of a loop that was stopped might yet have been ignored.
    if (interrupted) this.loops.clear()
    if (!this.over) this.events.push({ event: 'abort', t, interrupted, message })
    this.over = true
  }

  finish(): RecordingEvent[] {
    // The loops of a task that was cut off had more items to come, so only a failure among them is certain.
    for (const [host, { status }] of this.loops) if (status !== 'failed') this.loops.delete(host)
    this.closeTask()
    for (const [host, { event, wentOn }] of this.failures) {
      const inRecap = this.end?.hosts.includes(host)
      if (event.status === 'failed' && (inRecap ? !this.end?.failedHosts.includes(host) : wentOn))
        event.status = 'rescued'
    }
    return this.events
  }

  private addItem({ t, task, host, status, changed, unreachable }: Draft): void {
    let loop = this.loops.get(host)
    if (!loop) this.loops.set(host, (loop = { event: 'result', task, host, status }))
    if (status === 'failed' || loop.status === 'skipped') loop.status = status
    if (changed) loop.changed = true
    if (unreachable) loop.unreachable = true
    loop.t = t
  }

  /** A log does not mark a rescue. It shows in the host taking part in a later play, or failing again. */
  private settle(event: Draft): void {
    const earlier = this.failures.size > 0 ? this.failures.get(event.host) : undefined
    if (earlier && earlier.event.task !== event.task) {
      earlier.wentOn = true
      const rescued = earlier.play < this.playCount || event.status === 'failed'
      if (rescued && earlier.event.status === 'failed' && !earlier.event.unreachable) earlier.event.status = 'rescued'
    }
    if (event.status !== 'failed') return
    this.failedHere.push(event)
    this.failures.set(event.host, { event, play: this.playCount, wentOn: false })
  }

  private closeTask(): void {
    if (this.loops.size > 0) {
      for (const loop of this.loops.values()) this.addResult(loop)
    }
    if (this.failedHere.length > 0) this.failedHere = []
    this.task = undefined
  }
}
