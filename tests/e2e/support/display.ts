import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import type { Socket } from 'node:net'
import { findRuntime } from '../../../scripts/electron-runtime.js'

const hasXvfb = () => process.platform === 'linux' && !spawnSync('Xvfb', ['-help']).error

/** Why Electron cannot be tested here, if it cannot. */
export function whyNoElectron(): string | undefined {
  if (!findRuntime()) return 'There is no Electron runtime: run npx install-electron, or set PHASECAST_ELECTRON.'
  return process.platform === 'linux' && !process.env.DISPLAY && !hasXvfb()
    ? 'There is no display, and no Xvfb.'
    : undefined
}

async function startXvfb() {
  const args = ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', '1600x1000x24']
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] })
  process.on('exit', () => server.kill())
  const [number] = await once(server.stdout, 'data')
  server.unref()
  ;(server.stdout as Socket).unref()
  return { DISPLAY: `:${String(number).trim()}` }
}

let started: Promise<NodeJS.ProcessEnv> | undefined

/** What to add to a program's environment for it to have a screen. It lasts as long as this process. */
export const display = (): Promise<NodeJS.ProcessEnv> => (started ??= hasXvfb() ? startXvfb() : Promise.resolve({}))
