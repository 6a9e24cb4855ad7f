import { LimitError } from '../base/errors'
import {
  isJsonObject,
  type AbortEvent,
  type EndEvent,
  type InventoryEvent,
  type JsonObject,
  type RecordingEvent,
  type ReportEvent,
  type ResultEvent,
  type RetryEvent,
  type StartEvent,
  type TaskEvent,
} from './format'
import { parseEvent } from './parse-event'

export const MAX_EVENTS = 5_000_000

export const tooManyEvents = (file: string): LimitError =>
  new LimitError(`${file} holds more than ${MAX_EVENTS.toLocaleString('en')} events.`)

export interface RecordedTask extends Omit<TaskEvent, 'event'> {
  readonly play: string
  /** By host. */
  readonly results: Map<string, ResultEvent>
  readonly items: Map<string, ResultEvent[]>
  readonly retries: RetryEvent[]
  /** When the next task began or, for the last, when the run was last heard of. */
  until?: number
}

export const titleOf = ({ role, name, shown = name }: Pick<TaskEvent, 'role' | 'name' | 'shown'>): string =>
  role ? `${role} : ${shown}` : shown

export const secondsOf = ({ t, until }: Pick<RecordedTask, 't' | 'until'>): number | undefined =>
  t === undefined || until === undefined ? undefined : Math.max(0, until - t)

export const GATHERS_FACTS = /^(setup|gather_facts)$/

/** One run of one playbook, as far as its events have come. */
export class Recording {
  inventory?: InventoryEvent
  end?: EndEvent
  abort?: AbortEvent
  /** From the start to the last event. */
  seconds?: number
  /** Lines that could not be read and were passed over. A kill may leave one at the end. */
  damagedLines = 0
  /** Each host's facts as the run first found them. */
  readonly facts = new Map<string, JsonObject>()
  readonly tasks: RecordedTask[] = []
  readonly reports: ReportEvent[] = []
  private readonly byId = new Map<number, RecordedTask>()
  private play = ''

  constructor(readonly start: StartEvent) {}

  add(event: Exclude<RecordingEvent, StartEvent>): void {
    if ('t' in event && event.t !== undefined) {
      this.seconds = event.t
      const last = this.tasks.at(-1)
      if (last) last.until = event.t
    }
    switch (event.event) {
      case 'inventory':
        return void (this.inventory = event)
      case 'facts':
        return this.addFacts(event.host, event.facts)
      case 'play':
        return void (this.play = event.name)
      case 'task':
        return this.addTask(event)
      case 'retry':
        return void this.byId.get(event.task)?.retries.push(event)
      case 'item':
      case 'result':
        return this.addResult(event)
      case 'end':
        return void (this.end = event)
      case 'abort':
        return void (this.abort = event)
      case 'report':
        return void this.reports.push(event)
    }
  }

  private addTask(event: TaskEvent): void {
    const task: RecordedTask = { ...event, play: this.play, results: new Map(), items: new Map(), retries: [] }
    this.tasks.push(task)
    this.byId.set(task.id, task)
  }

  private addResult(event: ResultEvent): void {
    const task = this.byId.get(event.task)
    if (!task) return
    if (event.event === 'item') {
      const items = task.items.get(event.host)
      return void (items ? items.push(event) : task.items.set(event.host, [event]))
    }
    task.results.set(event.host, event)
    const facts = event.result?.ansible_facts
    const gathered = task.action ? GATHERS_FACTS.test(task.action) : isJsonObject(facts) && 'module_setup' in facts
    if (gathered && isJsonObject(facts) && !event.delegated) this.addFacts(event.host, facts)
  }

  private addFacts(host: string, facts: JsonObject): void {
    const gathered = Object.entries(facts).filter(([name]) => name.startsWith('ansible_'))
    this.facts.set(host, { ...Object.fromEntries(gathered), ...this.facts.get(host) })
  }
}

/** Builds recordings a line or an event at a time, so it can follow a file that is still being written. */
export class RecordingReader {
  /** Each run so far, in order. */
  readonly recordings: Recording[] = []
  private count = 0

  constructor(private readonly file = 'The recording') {}

  addLine(line: string): void {
    if (line.trim() === '') return
    const event = parseEvent(line, this.file)
    if (event) return this.add(event)
    const recording = this.recordings.at(-1)
    if (recording) recording.damagedLines++
  }

  add(event: RecordingEvent): void {
    if (++this.count > MAX_EVENTS) throw tooManyEvents(this.file)
    if (event.event === 'start') this.recordings.push(new Recording(event))
    else this.recordings.at(-1)?.add(event)
  }
}
