import { createHash } from 'node:crypto'
import type { Read } from '../../engine/reads'
import type { Step } from '../../engine/run'
import type { TaskCall } from '../../engine/world'
import type { Dict } from '../../values'
import type { JsonObject, ResultEvent } from '../format'
import { secondsOf, titleOf, type RecordedTask, type Recording } from '../recording'
import { summarize, type Summary } from '../summary'
import { LogAligner } from './aligner'
import { Changes } from './changes'
import type { InventoryView } from './inventory-view'
import { KeyMatcher, type Matcher } from './matcher'
import { MovedPaths } from './moved-paths'
import { lentFacts, recordedIdentity, swapper, Twins, type Identity } from './twins'
import { findItem, type Rewrite } from './values'

/** What each recording is compared with. */
export interface Present {
  readonly inventory: InventoryView
  readonly root: string
  readonly inventoryFolders: readonly string[]
  readonly fixedOnHost: ReadonlySet<string>
  statedFacts(host: string): Dict
  identityOf(host: string): Identity
}

/** What a recording says of one task on one of today's hosts. */
export interface Match {
  readonly run: PastRun
  readonly task: RecordedTask
  /** The recorded host: the same one, or its twin. */
  readonly host: string
  readonly isTwin: boolean
}

/** Names a failure or an interruption of one run, and of no later run that stops at the same task. */
export function recordedKey({ start, tasks }: Recording, task: RecordedTask): string {
  const what = [start.time, tasks.length, task.id, task.play, titleOf(task), ...task.results.keys()]
  return `recorded-${createHash('sha256').update(what.join('\n')).digest('hex').slice(0, 12)}`
}

/** One recording, set against the simulation that is going on. */
export class PastRun {
  readonly summary: Summary
  readonly changes: Changes
  /** Those that have results. */
  readonly hosts = new Set<string>()
  readonly paths = new MovedPaths()
  /** The changed names behind what the simulation has so far done to hosts. Any later answer may rest on them. */
  readonly changedOnHosts = new Set<string>()
  /** The current step's task, on whichever hosts, and its duration. */
  task?: RecordedTask
  seconds?: number
  private previous?: RecordedTask
  private readonly matcher: Matcher

  private readonly twins: Twins | undefined
  private readonly failingPlays: ReadonlySet<string>
  /** Hosts that the user has mended since, so that their recorded facts are stale. */
  private readonly mended: ReadonlySet<string>

  constructor(
    readonly recording: Recording,
    private readonly present: Present,
  ) {
    this.summary = summarize(recording)
    this.paths.add(recording.start.root, present.root)
    recording.inventory?.folders?.forEach((folder, at) => this.paths.add(folder, present.inventoryFolders[at]))
    this.matcher =
      recording.start.source === 'log' ? new LogAligner(recording) : new KeyMatcher(recording, present.root)
    for (const { results } of recording.tasks) for (const host of results.keys()) this.hosts.add(host)
    this.changes = new Changes(recording, present.inventory, present.statedFacts, (host) => this.twinOf(host) ?? host)
    this.twins = this.changes.then && new Twins(this.changes.then, present.inventory, this.hosts)
    const { failures, current } = this.summary
    for (const { host } of failures) for (const name of this.changes.inConnection(host)) this.changedOnHosts.add(name)
    this.failingPlays = new Set([...failures.map(({ task }) => task.play), ...(current ? [current.play] : [])])
    this.mended = new Set(failures.filter(({ task }) => this.isFixed(task)).map(({ host }) => host))
  }

  get isBare(): boolean {
    return this.recording.inventory === undefined
  }

  begin(step: Step): void {
    const { start, tasks } = this.recording
    // In check mode most modules only say what they would do.
    const task = (this.task = start.options?.check ? undefined : this.matcher.begin(step))
    const { previous } = this
    // Time in tasks that the simulation passed over was spent all the same. A paste's times tell of a part only.
    const t = previous && previous.play === task?.play && previous.id < task.id ? previous.until : task?.t
    this.seconds = task && tasks[0]?.play !== '' ? secondsOf({ t, until: task.until }) : undefined
    this.previous = task ?? previous
  }

  /** Notes that a task with these reads did something to a host, or no longer does. */
  noteEffect(reads: readonly Read[], host: string): void {
    if (!this.changes.inventoryEdited) return
    for (const name of this.changes.behind(reads, host)) if (this.changes.isEdit(name)) this.changedOnHosts.add(name)
  }

  keyOf(task: RecordedTask): string {
    return recordedKey(this.recording, task)
  }

  isFixed(task: RecordedTask): boolean {
    return this.present.fixedOnHost.size > 0 && this.present.fixedOnHost.has(this.keyOf(task))
  }

  /**
   * Whether the answers of a play may be used. Those of the play that failed or was stopped may hold the fault itself, such as a
   * status code that a later task trips over, so they go once the hosts can no longer be taken to be as they were.
   */
  vouchesFor({ task, isTwin }: Match): boolean {
    if (!this.failingPlays.has(task.play)) return true
    return !isTwin && !this.isBare && this.mended.size === 0 && this.changedOnHosts.size === 0
  }

  match(host: string, asTwin: boolean): Match | undefined {
    const recorded = asTwin ? this.twinOf(host) : host
    const task = recorded === undefined ? undefined : this.matcher.taskOn(host, recorded)
    if (recorded === undefined || !task || !(task.results.has(recorded) || task.items.has(recorded))) return undefined
    return { run: this, task, host: recorded, isTwin: asTwin }
  }

  /** The result of the task, or of the loop item that the call is for. */
  eventFor(match: Match, { host, loop }: TaskCall): ResultEvent | undefined {
    const [whole, items] = [match.task.results.get(match.host), match.task.items.get(match.host)]
    if (!loop) return whole
    // Up to Ansible 2.10 a loop over packages is squashed into one item, and a log may not print skipped items.
    const squashed = items?.length === 1 && (Array.isArray(items[0]?.item) || String(items[0]?.item).startsWith('['))
    if (squashed) return { ...(items[0] as ResultEvent), args: undefined }
    if (!items) return whole?.status === 'skipped' ? whole : undefined
    return findItem(items, loop, this.rewriter(match, host), this.recording.start.source === 'log')
  }

  /** A name that now leads to another address is taken for a twin of the host that it was. */
  factsOf(host: string, asTwin: boolean): JsonObject | undefined {
    const recorded = asTwin ? this.twinOf(host) : host
    const facts = recorded === undefined || this.mended.has(recorded) ? undefined : this.recording.facts.get(recorded)
    const isMoved = (): boolean => this.changes.inConnection(host).some((name) => name.endsWith('_host'))
    return facts && (asTwin || isMoved()) ? lentFacts(facts) : facts
  }

  /** Turns the recording's text into today's: its paths, and a twin's names and address. */
  rewriter(match: Match, host: string): Rewrite {
    const moved: Rewrite = (text) => this.paths.rewrite(text)
    if (!match.isTwin) return moved
    const swap = swapper(
      recordedIdentity(match.host, this.recording.facts.get(match.host)),
      this.present.identityOf(host),
    )
    return (text) => swap(moved(text))
  }

  private twinOf(host: string): string | undefined {
    return this.hosts.has(host) ? undefined : this.twins?.of(host)
  }
}

/** Of runs newest first: the host's own record of the current task in the latest that has one, or else a twin's. */
export function latestMatch(runs: readonly PastRun[], host: string): Match | undefined {
  for (const asTwin of [false, true]) {
    for (const run of runs) {
      const match = run.match(host, asTwin)
      if (match) return match
    }
  }
  return undefined
}
