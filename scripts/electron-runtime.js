import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join, resolve } from 'node:path'

const project = resolve(import.meta.dirname, '..')
const require = createRequire(import.meta.url)

/** Chromium has no sandbox for root, and will not start until it is told so. */
export const ROOT_SWITCHES = process.platform === 'linux' && process.getuid() === 0 ? ['--no-sandbox'] : []

/** The Electron that PHASECAST_ELECTRON names, or else the project's own if it has been downloaded. */
export function findRuntime() {
  if (process.env.PHASECAST_ELECTRON) return resolve(process.env.PHASECAST_ELECTRON)
  return existsSync(join(project, 'node_modules/electron/path.txt')) ? require('electron') : undefined
}

/** Undefined where that fails, as it does with no way to GitHub. */
export function downloadRuntime() {
  spawnSync(process.execPath, [require.resolve('electron/install.js')], { timeout: 10 * 60_000 })
  return findRuntime()
}

export const runtimeVersion = (runtime) =>
  spawnSync(runtime, ['-p', 'process.versions.electron'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  }).stdout.trim()

/** The folder that Electron's archive unpacks to. */
export const runtimeFolder = (runtime) => resolve(runtime, process.platform === 'darwin' ? '../../../..' : '..')

/**
 * A runtime that runs the script on its command line. One that was taken out of a packaged app lacks the default app
 * which does that, so a copy of it is given one.
 */
export function withDefaultApp(runtime) {
  const resources = join(dirname(runtime), 'resources')
  if (!existsSync(resources) || existsSync(join(resources, 'default_app.asar'))) return runtime
  const copy = join(project, 'node_modules/.cache/electron', String(statSync(runtime).size))
  const app = join(copy, 'resources/app')
  if (!existsSync(join(app, 'package.json'))) {
    cpSync(dirname(runtime), copy, { recursive: true })
    mkdirSync(app, { recursive: true })
    writeFileSync(join(app, 'index.js'), "require(process.argv.find((word) => word.endsWith('.cjs')))\n")
    writeFileSync(join(app, 'package.json'), '{ "name": "phasecast", "main": "index.js" }\n')
  }
  return join(copy, basename(runtime))
}
