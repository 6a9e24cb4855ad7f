import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { get, type IncomingMessage } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { WebSocket } from 'ws'
import { startService, type RunningService } from '../../electron/service'
import { connect } from './connect'

const home = mkdtempSync(join(tmpdir(), 'phasecast-guard-'))
let service: RunningService
let url: URL

beforeAll(async () => {
  vi.stubEnv('PHASECAST_HOME', home)
  service = await startService()
  url = new URL(service.url)
})
afterAll(() => service.stop().then(() => rmSync(home, { recursive: true })))

async function request(path: string, headers: Record<string, string> = {}) {
  const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response')
  return (response as IncomingMessage).resume()
}

const socketStatus = (path: string, headers: Record<string, string>) =>
  new Promise((resolve) => {
    const socket = new WebSocket(`ws://${url.host}${path}`, { headers })
    socket.on('open', () => (socket.close(), resolve(101)))
    socket.on('unexpected-response', (_, response) => resolve(response.statusCode))
  })

test('the service listens on loopback, with a new token each time', async () => {
  const other = await startService()
  await other.stop()
  expect(service.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/$/)
  expect(new URL(other.url).pathname).not.toBe(url.pathname)
})

describe.each([
  ['no token', () => '/', {}],
  ['an empty token', () => '//', {}],
  ['a wrong token', () => `/${'0'.repeat(48)}/`, {}],
  ['a part of the token', () => `${url.pathname.slice(0, -2)}/`, {}],
  ['a foreign Origin', () => url.pathname, { Origin: 'http://evil.example' }],
  ['the Origin of another local server', () => url.pathname, { Origin: 'http://127.0.0.1:1' }],
  ['the Origin of a sandboxed page', () => url.pathname, { Origin: 'null' }],
  ['a foreign Host', () => url.pathname, { Host: 'evil.example', Origin: 'http://evil.example' }],
  [
    'a Host that only starts as loopback',
    () => url.pathname,
    { Host: 'localhost.evil.example', Origin: 'http://localhost.evil.example' },
  ],
])('with %s', (_, path, headers) => {
  test('a page is refused', async () => expect((await request(path(), headers)).statusCode).toBe(403))
  test('a socket is refused', async () =>
    expect(await socketStatus(`${path()}api`, { Origin: url.origin, ...headers })).toBe(403))
})

test('a socket with no Origin is refused', async () => expect(await socketStatus(`${url.pathname}api`, {})).toBe(403))

test('a socket through a tunnel on another port is let in', async () => {
  expect(await socketStatus(`${url.pathname}api`, { Host: 'localhost:9', Origin: 'http://localhost:9' })).toBe(101)
})

test('the page may load only its own scripts, and may talk only to the service', async () => {
  const { headers } = await request(url.pathname)
  expect(headers['content-security-policy']?.split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", `connect-src ws://${url.host}`]),
  )
  expect(headers['referrer-policy']).toBe('no-referrer')
})

test.each(['../phasecast.cjs', '%2e%2e/phasecast.cjs', '..%2fphasecast.cjs', '%', '%00'])(
  'the path %s serves nothing',
  async (path) => expect((await request(url.pathname + path)).statusCode).toBe(404),
)

test('a call with wrong input, or of no such name, is refused', async () => {
  const call = await connect(service.url)
  await expect(call('workspaces.remove', '..')).rejects.toMatch(/^Wrong input for workspaces.remove/)
  await expect(call('files.peek', 'relative/hosts')).rejects.toMatch(/must be absolute/)
  await expect(call('workspaces.constructor')).rejects.toMatch(/has no call/)
})

test('a message that is no call closes its socket, and the service goes on', async () => {
  const socket = new WebSocket(`ws://${url.host}${url.pathname}api`, { origin: url.origin })
  await once(socket, 'open')
  socket.send('{')
  expect((await once(socket, 'close'))[0]).toBe(1007)
  expect(await (await connect(service.url))('workspaces.list')).toEqual({ workspaces: [], unreadable: [] })
})
