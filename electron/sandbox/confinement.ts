import { spawnSync } from 'node:child_process'
import dgram from 'node:dgram'
import dns from 'node:dns'
import { constants, mkdirSync, readdirSync } from 'node:fs'
import net from 'node:net'
import { dirname } from 'node:path'

function refuse(): never {
  throw Object.assign(new Error('the simulator does not reach the network'), { code: 'ERR_ACCESS_DENIED' })
}

/** Node's permission model leaves the network open before Node 25, so each way to it is taken out. */
function cutNetwork(): void {
  const openings: [object, readonly string[]][] = [
    [net.Socket.prototype, ['connect']],
    [net.Server.prototype, ['listen']],
    [dgram.Socket.prototype, ['bind', 'connect', 'send']],
    [dns, Object.keys(dns).filter((name) => /^(lookup|resolve|reverse|Resolver|promises)/.test(name))],
    [globalThis, ['fetch', 'WebSocket', 'EventSource']],
  ]
  for (const [owner, names] of openings) {
    for (const name of names) Object.defineProperty(owner, name, { value: refuse, writable: false })
  }
}

/** Pyodide wants the file constants through `process.binding`, which the permission model forbids. */
function lendConstants(): void {
  Object.defineProperty(process, 'binding', {
    value: (name: string) => (name === 'constants' ? { fs: constants } : refuse()),
  })
}

function isDenied(attempt: () => unknown): boolean {
  try {
    attempt()
    return false
  } catch (error) {
    return error instanceof EvalError || (error as NodeJS.ErrnoException).code === 'ERR_ACCESS_DENIED'
  }
}

/** Closes what Node's flags leave open, and tells whether all of it holds. No probe does anything if it gets by. */
export function confine(): boolean {
  cutNetwork()
  lendConstants()
  const folder = dirname(process.execPath)
  return [
    () => mkdirSync(process.execPath),
    () => readdirSync(dirname(folder)),
    () => spawnSync(folder),
    () => new Function(''),
  ].every(isDenied)
}
