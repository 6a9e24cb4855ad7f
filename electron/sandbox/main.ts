// The simulator's process. electron/service/simulator starts it, confined, and talks to it over stdin and stdout.
import { nextJob, send } from './channel'
import { withCodeCache } from './code-cache'
import { confine } from './confinement'
import { collectGarbage } from './garbage'
import { replyOf, type CacheEntry, type Job, type Setup, type Started } from './protocol'
import { openSnapshots, shipSnapshot } from './snapshots'
import type { Worker } from './worker'

// Stdout carries the protocol.
console.log = console.info = console.debug = console.error

let worker: Worker | undefined

async function start(setup: Setup): Promise<Started> {
  const made: CacheEntry[] = []
  const keep = (entry: CacheEntry): void => void made.push(entry)
  const snapshots = openSnapshots(setup.cache, keep)
  const confined = confine()
  worker = await withCodeCache(setup.cache, keep, async () =>
    (await import('./worker')).startWorker(setup, confined, snapshots),
  )
  return { confined, made }
}

const handle = (job: Job): unknown => (job.kind === 'start' ? start(job.setup) : worker?.handle(job))

async function serve(): Promise<never> {
  // With nothing on its event loop, Node would wait for the optimiser's threads before it went on.
  setInterval(() => undefined, 2 ** 30)
  for (;;) {
    const job = nextJob()
    send(await replyOf(() => handle(job)))
    // V8 frees memory and installs optimised code from the event loop, which waiting for a job blocks.
    await new Promise(setImmediate)
    collectGarbage()
  }
}

void (process.argv[2] === 'snapshot' ? shipSnapshot() : serve())
