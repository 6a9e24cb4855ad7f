import { createBirpc } from 'birpc'
import { spawn, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import type { ServiceEnd } from '../../electron/service/api'
import { BUILD } from '../e2e/support/launcher'

/** Connects as the window does. Gives `call('feature.name', input)`. */
export async function connect(url: string) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}api`, { origin: new URL(url).origin })
  onTestFinished(() => socket.terminate())
  await once(socket, 'open')
  const service = createBirpc<ServiceEnd>(
    { event: () => undefined },
    {
      post: (data) => socket.send(data),
      on: (listener) => socket.on('message', (data) => listener(String(data))),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    },
  )
  socket.on('close', () => service.$rejectPendingCalls()).on('error', () => undefined)
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  return (name: string, input?: unknown): Promise<any> => service.call(...(name.split('.') as [string, string]), input)
}

/** The built `phasecast serve`, in a process of its own. `before` is shell text that runs first. */
export async function serve(home: string, { before = ':', ...options }: SpawnOptions & { before?: string } = {}) {
  const command = ['-c', `${before}; exec "$0" "$1" serve`, process.execPath, join(BUILD, 'phasecast.cjs')]
  const child = spawn('sh', command, { env: { ...process.env, PHASECAST_HOME: home }, ...options })
  onTestFinished(() => void child.kill('SIGKILL'))
  const [url] = await once(createInterface(child.stdout!), 'line')
  return { child, call: await connect(url) }
}
