import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { basename, join } from 'node:path'
import { deserialize } from 'node:v8'
import { frame, HEADER_BYTES, replyOf, valueOf } from '../../sandbox/protocol'
import type { ChildMessage, Job, Position, Question, Reply, Setup, Started } from '../../sandbox/protocol'
import { prune, writeSealed } from './cache'
import { launch } from './launch'

const STDERR_KEPT = 2000

/** The child ended in the middle of a job. */
export class SimulatorDied extends Error {}

/** Hears what the child says during a job, and gives the answer where it is a question. */
export type Listener = (message: Question | Position) => unknown

/** One child process, which does one job at a time. */
export class SandboxProcess {
  /** Gives whether the child is confined. */
  readonly started: Promise<boolean>
  private readonly child: ChildProcessWithoutNullStreams
  private job?: { resolve(reply: Reply): void; reject(error: Error): void; listener?: Listener }
  private death?: SimulatorDied
  private stderr = ''
  private length?: number

  constructor(entry: string, setup: Setup) {
    const child = (this.child = launch(entry, setup))
    child.stdout.on('readable', () => this.readMessages())
    child.stderr.on('data', (text: Buffer) => (this.stderr = (this.stderr + String(text)).slice(-STDERR_KEPT)))
    // A broken pipe is followed by `close`, which tells more.
    child.stdin.on('error', () => undefined)
    const end = (how: string): void => this.die(`${how}\n${this.stderr}`.trim())
    child.on('error', (error) => end(`the simulator could not start: ${error.message}`))
    child.on('close', (code, signal) => end(`the simulator ended with ${signal ?? `exit code ${code}`}`))
    this.started = this.start(setup)
    this.started.catch(() => this.stop())
  }

  get pid(): number | undefined {
    return this.child.pid
  }

  get alive(): boolean {
    return !this.death
  }

  async run<T>(job: Job, listener?: Listener): Promise<T> {
    if (this.death) throw this.death
    const reply = await new Promise<Reply>((resolve, reject) => {
      this.job = { resolve, reject, listener }
      this.child.stdin.write(frame(job))
    })
    return valueOf(reply) as T
  }

  /** Does not wait while the system frees the child's memory. */
  stop(): void {
    const { child } = this
    this.die('the simulator was stopped')
    child.kill('SIGKILL')
    child.unref()
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy()
  }

  /** What is kept is taken from this first reply alone, when the child has yet to see any tree's code. */
  private async start(setup: Setup): Promise<boolean> {
    const { confined, made } = await this.run<Started>({ kind: 'start', setup })
    if (made.length > 0) prune(setup.cache)
    for (const { name, bytes } of made) writeSealed(join(setup.cache, basename(name)), bytes)
    return confined
  }

  private die(why: string): void {
    this.death ??= new SimulatorDied(why)
    this.job?.reject(this.death)
  }

  private readMessages(): void {
    const read = (length: number): Buffer | undefined => {
      const bytes = this.child.stdout.read(length) as Buffer | null
      return bytes?.length === length ? bytes : undefined
    }
    try {
      for (;;) {
        this.length ??= read(HEADER_BYTES)?.readUInt32LE()
        const body = this.length === undefined ? undefined : read(this.length)
        if (!body) return
        this.length = undefined
        this.receive(deserialize(body) as ChildMessage)
      }
    } catch {
      this.stop()
    }
  }

  private receive(message: ChildMessage): void {
    if (message.kind === 'done' || message.kind === 'failed') return this.job?.resolve(message)
    const reply = replyOf(() => this.job?.listener?.(message))
    if (message.kind !== 'position') void reply.then((answer) => this.child.stdin.write(frame(answer)))
  }
}
