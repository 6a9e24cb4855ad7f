import { join } from 'node:path'
import type { Verdict } from '../../../simulator/explain/verdict'
import type { PredictRequest } from '../../../simulator/predict/request'
import { findRoot } from '../../../simulator/predict/root'
import type { QueryName, QueryParams, QueryResult, QueryRow } from '../../../simulator/queries'
import type { Job, Progress } from '../../sandbox/protocol'
import { diskFiles } from '../disk-files'
import { BytecodeCache } from './bytecode'
import { cacheFolder } from './cache'
import { narrowAccess, openAccess, type FileAccess } from './file-access'
import { canGrant, defaultEntry, pyodideFolder } from './launch'
import { SandboxProcess, SimulatorDied } from './sandbox-process'
import { stoppedVerdict } from './stopped'
import { Watchdog } from './watchdog'

export type { Progress } from '../../sandbox/protocol'
export { SimulatorDied }

const STALL_SECONDS = 20
/** How long a cancelled prediction has to notice, before it costs the process. */
const CANCEL_SECONDS = 3

export interface SimulatorOptions {
  /** The built `simulator.cjs`. By default, the one beside the running program. */
  readonly entry?: string
  readonly cacheFolder?: string
  /** How long one task may go without progress. */
  readonly stallSeconds?: number
}

export interface PredictOptions {
  /** Cancels the prediction, which then rejects with the signal's reason. The process stays warm. */
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
  /** The tree came from someone else, as in a bundle. */
  readonly untrusted?: boolean
  /** False for a side prediction, such as the trial of a fix, after which queries still ask about the one before. */
  readonly keep?: boolean
}

interface Subject {
  readonly request: PredictRequest
  readonly root: string
  readonly untrusted: boolean
  readonly access: FileAccess
}

/** The simulator, in a confined process that starts on first use and again after it dies. Calls take turns. */
export class Simulator {
  private readonly bytecode: BytecodeCache
  private readonly cache: string
  private current?: { process: SandboxProcess; root: string; untrusted: boolean; holds?: Subject }
  private kept?: Subject
  private queue: Promise<unknown> = Promise.resolve()
  private cursors = 0
  private closed = false

  constructor(private readonly options: SimulatorOptions = {}) {
    this.cache = join(options.cacheFolder ?? cacheFolder(), 'python')
    this.bytecode = new BytecodeCache(this.cache, () => this.launch(undefined, false))
  }

  get pid(): number | undefined {
    return this.current?.process.pid
  }

  /** Rejects with InputError where the input cannot be read. A simulation that never ends is `unknown`. */
  predict(request: PredictRequest, options: PredictOptions = {}): Promise<Verdict> {
    const { untrusted = false, keep = true, signal, onProgress } = options
    return this.inTurn(async () => {
      signal?.throwIfAborted()
      const root = diskFiles.realPath(findRoot(diskFiles, request.playbook))
      const subject = { request, root, untrusted, access: untrusted ? narrowAccess(root, request) : openAccess }
      const watchdog = this.watchdog({ signal, onProgress })
      try {
        return await this.againIfDead(watchdog, () => this.simulate(subject, keep, watchdog))
      } catch (error) {
        signal?.throwIfAborted()
        if (!(error instanceof SimulatorDied) || this.closed || !(watchdog.position ?? watchdog.complaint)) throw error
        return stoppedVerdict(request, root, watchdog.position, watchdog.complaint ?? error.message.split('\n')[0]!)
      }
    })
  }

  /** Asks about the last finished prediction. */
  query<N extends QueryName>(name: N, params: QueryParams<N>): Promise<QueryResult<N>> {
    return this.ask({ kind: 'query', name, params })
  }

  /** The same for a query that gives an Iterable, a page of rows at a time. Other calls get turns between pages. */
  async *stream<N extends QueryName>(name: N, params: QueryParams<N>): AsyncGenerator<QueryRow<N>[]> {
    const cursor = this.cursors++
    await this.ask({ kind: 'open-cursor', cursor, name, params })
    try {
      for (let page; (page = await this.ask<QueryRow<N>[]>({ kind: 'next-page', cursor })).length > 0;) yield page
    } finally {
      if (this.current?.process.alive) await this.ask({ kind: 'close-cursor', cursor })
    }
  }

  async close(): Promise<void> {
    this.closed = true
    this.current?.process.stop()
    this.bytecode.rest()
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work).finally(() => this.bytecode.rest())
    this.queue = result.catch(() => undefined)
    return result
  }

  private watchdog(caller: Pick<PredictOptions, 'signal' | 'onProgress'> = {}): Watchdog {
    return new Watchdog(this.options.stallSeconds ?? STALL_SECONDS, CANCEL_SECONDS, caller)
  }

  /** A process that died of something other than our own impatience gets one successor. */
  private async againIfDead<T>(watchdog: Watchdog, work: () => Promise<T>): Promise<T> {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof SimulatorDied) || watchdog.complaint || this.closed) throw error
      return work()
    }
  }

  private ask<T>(job: Job): Promise<T> {
    return this.inTurn(() => {
      const { kept } = this
      if (!kept) throw new Error('there is no finished prediction to ask about')
      const watchdog = this.watchdog()
      return this.againIfDead(watchdog, async () => {
        if (!this.current?.process.alive || this.current.holds !== kept) await this.simulate(kept, true, watchdog)
        return this.run<T>(job, kept, watchdog)
      })
    })
  }

  private async simulate(subject: Subject, keep: boolean, watchdog: Watchdog): Promise<Verdict> {
    const verdict = await this.run<Verdict>({ kind: 'predict', request: subject.request, keep }, subject, watchdog)
    if (keep && this.current) this.kept = this.current.holds = subject
    watchdog.throwIfCancelled()
    return verdict
  }

  private async run<T>(job: Job, subject: Subject, watchdog: Watchdog): Promise<T> {
    const process = this.processFor(subject)
    await process.started
    watchdog.throwIfCancelled()
    return watchdog.watch(process, () =>
      process.run<T>(job, (message) => {
        if (message.kind === 'file') return subject.access(message.method, message.path)
        if (message.kind === 'bytecode') return watchdog.excuse(this.bytecode.get(message.path, message.source))
        return watchdog.hear(message)
      }),
    )
  }

  /** Each tree gets a process of its own, so that no plugin outlives its tree. */
  private processFor({ root, untrusted }: Subject): SandboxProcess {
    if (this.closed) throw new SimulatorDied('the simulator is closed')
    const { current } = this
    if (current?.process.alive && current.root === root && current.untrusted === untrusted) return current.process
    current?.process.stop()
    // Node's permission model follows links, so a tree from someone else is read through the parent.
    const process = this.launch(untrusted || !canGrant(root) ? undefined : root, untrusted)
    this.current = { process, root, untrusted }
    return process
  }

  private launch(root: string | undefined, untrusted: boolean): SandboxProcess {
    const setup = { pyodide: pyodideFolder(), cache: this.cache, root, untrusted }
    return new SandboxProcess(this.options.entry ?? defaultEntry(), setup)
  }
}
