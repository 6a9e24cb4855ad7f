// usage: node scripts/package.js [TARGET...] [--output FOLDER]
// Packages what is in dist/ for this system. The targets are electron-builder's; `dir` is the plain folder.
import { build, Platform } from 'electron-builder'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { findRuntime, runtimeFolder, runtimeVersion } from './electron-runtime.js'

const { values, positionals } = parseArgs({ allowPositionals: true, options: { output: { type: 'string' } } })
const runtime = findRuntime()

await build({
  projectDir: resolve(import.meta.dirname, '..'),
  targets: Platform.current().createTarget(positionals),
  publish: 'never',
  config: {
    ...(values.output && { directories: { output: resolve(values.output) } }),
    ...(runtime && { electronDist: runtimeFolder(runtime), electronVersion: runtimeVersion(runtime) }),
  },
})
