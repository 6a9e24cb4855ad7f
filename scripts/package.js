// usage: node scripts/package.js [TARGET...] [--project FOLDER]
// Packages what is in dist/ for this system. The targets are electron-builder's; `dir` is the plain folder.
import { build, Platform } from 'electron-builder'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { findRuntime, runtimeFolder, runtimeVersion } from './electron-runtime.js'

const { values, positionals } = parseArgs({ allowPositionals: true, options: { project: { type: 'string' } } })
const runtime = findRuntime()

await build({
  projectDir: resolve(values.project ?? resolve(import.meta.dirname, '..')),
  targets: Platform.current().createTarget(positionals),
  publish: 'never',
  config: runtime && { electronDist: runtimeFolder(runtime), electronVersion: runtimeVersion(runtime) },
}).catch((error) => {
  if (!/ENOTFOUND|EAI_AGAIN|ENETUNREACH|ETIMEDOUT|ECONNRE|fetch failed/.test(error.message)) throw error
  const offline = runtime ? '"npm run package -- dir"' : 'PHASECAST_ELECTRON and "npm run package -- dir"'
  console.error(`electron-builder could not download what it needs. With no network, use ${offline}.`)
  process.exit(1)
})
