import { LowSync } from 'lowdb'
import { existsSync, readFileSync, renameSync } from 'node:fs'
import { dirname } from 'node:path'
import { lock } from 'proper-lockfile'
import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { reasonOf } from '../server/describe-error'
import { makePrivateFolder } from './folders'
import { writeAtomically } from './write-atomically'

export class StoreError extends InputError {}

export interface Format<Data> {
  readonly version: number
  readonly schema: z.ZodType<Data>
  /** What a document holds before its first write. */
  empty(): Data
  /** Brings the data of an older version up to this one. */
  migrate?(data: unknown, version: number): unknown
}

const envelope = z.object({ version: z.number().int(), data: z.unknown() })

// A killed process leaves its lock behind, so the wait outlasts the time after which a lock counts as stale.
const LOCKING = { realpath: false, stale: 5000, retries: { retries: 400, factor: 1, minTimeout: 25 } }

const listeners = new Set<(text: string) => void>()

/** Tells of each damaged document. With no listener that goes to standard error. Gives the way to stop listening. */
export function onSetAside(listener: (text: string) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** The last update of each file that this process has begun, so that updates happen in the order asked. */
const queues = new Map<string, Promise<unknown>>()

/** One private JSON file with a version. Nothing is cached, because the window and the command line share it. */
export class Document<Data> {
  constructor(
    readonly path: string,
    private readonly format: Format<Data>,
  ) {}

  /** A damaged file is moved aside and reads as empty. One from a newer Phasecast throws StoreError. */
  read(): Data {
    return this.open().data
  }

  /** Under a lock, lets `change` alter the present data in place, and writes it. Gives what `change` gave. */
  update<Result>(change: (data: Data) => Result): Promise<Result> {
    const done = (queues.get(this.path) ?? Promise.resolve()).then(() => this.updateLocked(change))
    queues.set(this.path, done.catch(Boolean))
    return done
  }

  private async updateLocked<Result>(change: (data: Data) => Result): Promise<Result> {
    try {
      makePrivateFolder(dirname(this.path))
      const release = await this.lock()
      try {
        const store = this.open()
        const result = change(store.data)
        store.write()
        return result
      } finally {
        await release()
      }
    } catch (error) {
      if (!(error instanceof Error && 'code' in error)) throw error
      throw new StoreError(`${this.path} could not be saved: ${reasonOf(error)}. What it held before is intact.`)
    }
  }

  /** Waits only for another holder. The library's retries would also wait out a full or read-only disk. */
  private lock(): Promise<() => Promise<void>> {
    return lock(this.path, { ...LOCKING, retries: 0 }).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ELOCKED' ? lock(this.path, LOCKING) : Promise.reject(error),
    )
  }

  private open(): LowSync<Data> {
    const { version, schema } = this.format
    const store = new LowSync<Data>(
      {
        read: () => (existsSync(this.path) ? this.parse(readFileSync(this.path, 'utf8')) : null),
        write: (data) =>
          writeAtomically(this.path, `${JSON.stringify({ version, data: schema.parse(data) }, null, 1)}\n`),
      },
      this.format.empty(),
    )
    store.read()
    return store
  }

  private parse(text: string): Data | null {
    const { version, schema, migrate } = this.format
    try {
      const stored = envelope.parse(JSON.parse(text))
      if (stored.version > version) {
        throw new StoreError(`${this.path} was written by a newer Phasecast and is left as it is. Upgrade to use it.`)
      }
      return schema.parse(stored.version < version && migrate ? migrate(stored.data, stored.version) : stored.data)
    } catch (error) {
      if (error instanceof StoreError) throw error
      this.setAside()
      return null
    }
  }

  /** Throws where it cannot be moved, since the next write would then go over it. */
  private setAside(): void {
    const aside = `${this.path}.damaged-${Date.now()}`
    try {
      renameSync(this.path, aside)
    } catch (error) {
      // The window and the command line may find the damage at the same moment.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return
      throw new StoreError(`${this.path} is damaged, and could not be kept aside: ${reasonOf(error)}.`)
    }
    const text = `${this.path} was damaged. It is kept as ${aside}.`
    for (const tell of listeners.size > 0 ? listeners : [console.error]) tell(text)
  }
}
