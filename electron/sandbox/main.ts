// The simulator's process. electron/service/simulator starts it, confined, and talks to it over stdin and stdout.
import { nextJob, send } from './channel'
import { replyOf } from './protocol'
import { shipSnapshot } from './shipped'
import { Worker } from './worker'

// Stdout carries the protocol.
console.log = console.info = console.debug = console.error

async function serve(): Promise<never> {
  const worker = new Worker()
  for (;;) {
    const job = nextJob()
    send(await replyOf(() => worker.handle(job)))
    // V8 frees memory and installs optimised code from the event loop, which waiting for a job blocks.
    await new Promise(setImmediate)
  }
}

void (process.argv[2] === 'snapshot' ? shipSnapshot() : serve())
