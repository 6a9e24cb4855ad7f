/** A recording is a file of JSON lines, one event each. docs/recordings.md describes it for other readers. */

export const FORMAT = 'phasecast-recording'
export const FORMAT_VERSION = 1

export type Json = null | boolean | number | string | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json
}

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The inventory as Ansible read it, with group_vars and host_vars laid over each owner's own variables. */
export interface InventorySnapshot {
  readonly groups: Readonly<Record<string, { hosts: string[]; children: string[]; vars: JsonObject }>>
  readonly hosts: Readonly<Record<string, JsonObject>>
  readonly extraVars: JsonObject
}

/** Begins a run. A file may hold several. */
export interface StartEvent {
  readonly event: 'start'
  readonly format: typeof FORMAT
  readonly version: number
  readonly source: 'recorder' | 'log'
  /** Seconds since 1970. A log gives its control host's local time, or none. */
  readonly time?: number
  readonly ansible?: string
  /** The tree's root on the control host. Paths inside it are written from there. */
  readonly root?: string
  readonly playbook?: string
  readonly options?: {
    readonly inventories?: string[]
    readonly limit?: string
    readonly tags?: string[]
    readonly skipTags?: string[]
    readonly startAtTask?: string
    readonly check?: boolean
  }
}

/** Each value that holds a secret stands as `{"$secret": digest, "shown": masked text}`. */
export interface InventoryEvent extends InventorySnapshot {
  readonly event: 'inventory'
  /** The folders of its sources on the control host. */
  readonly folders?: string[]
  readonly salt: string
  readonly rounds: number
}

/** Facts that Ansible took from its cache, so that no task gathers them. */
export interface FactsEvent {
  readonly event: 'facts'
  readonly host: string
  readonly facts: JsonObject
}

interface Timed {
  /** Seconds since the start. A log without times has none. */
  readonly t?: number
}

export interface PlayEvent extends Timed {
  readonly event: 'play'
  readonly name: string
}

/** A log has only `name` and `role`, and `path` from -vv on. */
export interface TaskEvent extends Timed {
  readonly event: 'task'
  readonly id: number
  /** As Ansible prints it after the role. The recorder gives it as written, templates and all. */
  readonly name: string
  /** What Ansible printed for a name that has templates, masked. */
  readonly shown?: string
  readonly role?: string
  readonly action?: string
  /** `file:line`, with links resolved. */
  readonly path?: string
  /** The files of the include and import tasks that lead to it, outermost first. */
  readonly includes?: string[]
  readonly handler?: boolean
}

/** An attempt of an `until` loop failed. Before Ansible 2.12 a log does not say on which host. */
export interface RetryEvent extends Timed {
  readonly event: 'retry'
  readonly task: number
  readonly host?: string
  readonly left: number
}

export type RecordedStatus = 'ok' | 'skipped' | 'failed' | 'ignored' | 'rescued'

/** What came of a task on a host (`result`), or of one of its loop items (`item`), which come first. */
export interface ResultEvent extends Timed {
  readonly event: 'result' | 'item'
  readonly task: number
  readonly host: string
  readonly status: RecordedStatus
  readonly changed?: boolean
  readonly unreachable?: boolean
  /** The item, or in a log its label. */
  readonly item?: Json
  /** Templated. */
  readonly args?: JsonObject
  /** Absent under `no_log`, for a skipped task, and in a log at default verbosity. */
  readonly result?: JsonObject
  readonly noLog?: boolean
  /** It ran on another host, so facts in its result are that host's. */
  readonly delegated?: boolean
}

/** The run reached its recap. */
export interface EndEvent extends Timed {
  readonly event: 'end'
  readonly hosts: string[]
  readonly failedHosts: string[]
}

/** Ansible stopped without a recap. A run that was killed has neither this nor `end`. */
export interface AbortEvent extends Timed {
  readonly event: 'abort'
  readonly interrupted: boolean
  readonly message: string
}

/** A block that one of the tree's callback plugins printed at the end of a log. */
export interface ReportEvent {
  readonly event: 'report'
  readonly title: string
  readonly lines: string[]
}

export type RecordingEvent =
  | StartEvent
  | InventoryEvent
  | FactsEvent
  | PlayEvent
  | TaskEvent
  | RetryEvent
  | ResultEvent
  | EndEvent
  | AbortEvent
  | ReportEvent

export const formatEvent = (event: RecordingEvent): string => `${JSON.stringify(event)}\n`
