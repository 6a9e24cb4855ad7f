import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'
import { WebSocketServer } from 'ws'
import type { Client, Service } from './api'
import { buildFolder } from './app-paths'
import { connect } from './server/connection'
import { startFeatures } from './server/features'
import { admit, securityHeaders } from './server/guard'
import { onSetAside } from './store'

const MAX_MESSAGE_BYTES = 64 * 1024 ** 2
const REFUSAL = 'Phasecast refused this request. Open the whole address that it printed when it started.\n'

export interface RunningService {
  /** Holds the token, so it belongs in no log and on no command line. */
  readonly url: string
  stop(): Promise<void>
}

/** Serves the window and its API on loopback. Port 0 takes any free one. */
export async function startService({ port = 0 }: { port?: number } = {}): Promise<RunningService> {
  const token = randomBytes(24).toString('hex')
  const assets = sirv(join(buildFolder(), 'renderer'), { dev: true })
  const server = createServer((request, response) => {
    const path = admit(request, token)
    if (path === undefined) return void response.writeHead(403, { 'Content-Type': 'text/plain' }).end(REFUSAL)
    for (const [name, value] of Object.entries(securityHeaders(request.headers.host!))) response.setHeader(name, value)
    if (!path.startsWith('/')) return void response.writeHead(302, { Location: `/${token}/` }).end()
    request.url = path
    assets(request, response)
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')

  const clients = new Set<Client>()
  const stoppers: (() => void | Promise<void>)[] = []
  const service: Service = {
    emit: (name, payload) => clients.forEach((client) => client.emit(name, payload)),
    onStop: (listener) => void stoppers.push(listener),
  }
  service.onStop(onSetAside((text) => service.emit('notice', { tone: 'error', text })))
  const dispatch = startFeatures(service)

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES })
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy())
    if (admit(request, token) !== '/api') return void socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
    sockets.handleUpgrade(request, socket, head, (opened) => {
      const client = connect(opened, dispatch)
      clients.add(client)
      client.onClose(() => clients.delete(client))
    })
  })

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    async stop() {
      server.close()
      server.closeAllConnections()
      sockets.clients.forEach((socket) => socket.terminate())
      await Promise.allSettled(stoppers.map(async (stop) => stop()))
    },
  }
}
