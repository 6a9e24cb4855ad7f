// usage: npm start [-- BUNDLE]
// Sets up, builds and opens the app. Where it cannot have a window, it says why and serves the app for a browser.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { downloadRuntime, findRuntime, ROOT_SWITCHES, withDefaultApp } from './electron-runtime.js'

const project = resolve(import.meta.dirname, '..')
let running
let interrupted = false

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    interrupted = true
    running?.kill('SIGTERM')
  })
}

/** Gives the exit status, or the signal that ended it. */
async function run(program, args) {
  // An editor that is built on Electron leaves this set in its terminal.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  running = spawn(program, args, { cwd: process.env.INIT_CWD, env, stdio: 'inherit' })
  const [status, signal] = await once(running, 'exit')
  if (interrupted) process.exit(0)
  return status ?? signal
}

async function node(script, ...args) {
  if ((await run(process.execPath, [join(project, script), ...args])) !== 0) process.exit(1)
}

/** Gives the reason where there can be no window. */
async function showWindow() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return 'There is no display'
  if (!findRuntime()) console.error('Downloading Electron’s runtime…')
  const runtime = findRuntime() ?? downloadRuntime()
  if (!runtime) return 'Electron’s runtime could not be downloaded (npx install-electron shows why)'
  if (!existsSync(runtime)) return `There is no Electron runtime at ${runtime}`
  const args = [...ROOT_SWITCHES, join(project, 'dist/main/index.cjs'), ...process.argv.slice(2)]
  const status = await run(withDefaultApp(runtime), args).catch((error) => error.code)
  return status === 0 ? undefined : `Electron could not run (${status})`
}

await node('scripts/setup.js')
console.error('Building…')
await node('scripts/build.js')
const reason = await showWindow()
if (reason) {
  console.error(`${reason}, so Phasecast runs for a browser instead.`)
  await node('dist/phasecast.cjs', 'serve')
}
