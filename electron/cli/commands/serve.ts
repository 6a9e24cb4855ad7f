import { parseArgs } from 'node:util'
import { UsageError, type Command } from '../command'

const LAST_CALLS_MS = 1000

const interrupted = (): Promise<unknown> =>
  new Promise((resolve) => ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.on(signal, resolve)))

export const command: Command = {
  summary: 'show the app in a browser',
  usage: `usage: phasecast serve [--port N]

Prints the address to open. It listens on 127.0.0.1 only, on any free port unless one is given.
Whoever has the address can run commands as you, so keep it to yourself.

From another machine, tunnel to it:  ssh -L N:127.0.0.1:N HOST`,
  async run(args) {
    const { port = '0' } = parseArgs({ args, options: { port: { type: 'string' } } }).values
    if (!/^\d+$/.test(port) || Number(port) > 65535) throw new UsageError(`"${port}" is not a port number`)
    const { startService } = await import('../../service')
    const stopped = interrupted()
    const service = await startService({ port: Number(port) })
    console.log(service.url)
    console.error('Open that address in a browser. Ctrl-C stops Phasecast.')
    await stopped
    await service.stop()
    // A call that was under way may start another simulator, which would keep this process alive while it lingers.
    setTimeout(() => process.exit(), LAST_CALLS_MS).unref()
    return 0
  },
}
