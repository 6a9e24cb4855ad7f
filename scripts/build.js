// usage: node scripts/build.js [FOLDER] [--only PART,PART]
// Bundles the command line, the simulator's process, the Electron shell and the window into dist/, or into the folder given.
import { execFileSync } from 'node:child_process'
import { chmodSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { build, normalizePath } from 'vite'
import { plainSpreads } from './plain-spreads.js'

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } })
const project = resolve(import.meta.dirname, '..')
const outDir = resolve(positionals[0] ?? join(project, 'dist'))

const forNode = (entry) => async (name) => {
  rmSync(join(outDir, name), { recursive: true, force: true })
  await build({
    root: project,
    configFile: false,
    logLevel: 'warn',
    plugins: [plainSpreads],
    ssr: { noExternal: true, external: ['@lydell/node-pty'] },
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: false,
      target: 'node18',
      license: { fileName: `${name}/LICENSES.md` },
      rolldownOptions: {
        // ws tries these optional add-ons and does without them.
        external: ['bufferutil', 'utf-8-validate'],
        // So that a command loads only what it uses of each folder's index.
        treeshake: { moduleSideEffects: (id) => !id.startsWith(normalizePath(join(project, 'simulator/'))) },
        checks: { pluginTimings: false },
        // Pyodide's generated code has `eval` in it, which the simulator's process forbids anyway.
        onLog: (level, log, report) => log.id?.endsWith('pyodide.asm.mjs') || report(level, log),
        output: {
          format: 'cjs',
          dynamicImportInCjs: false,
          entryFileNames: `${name}.cjs`,
          chunkFileNames: `${name}/[name]-[hash].cjs`,
        },
      },
    },
  })
  chmodSync(join(outDir, `${name}.cjs`), 0o755)
}

const parts = {
  phasecast: forNode('electron/cli/main.ts'),
  async simulator(name) {
    await forNode('electron/sandbox/main.ts')(name)
    // Python's start-up snapshot, so that the first prediction on a machine need not make it.
    execFileSync(process.execPath, [join(outDir, `${name}.cjs`), 'snapshot'], { stdio: 'inherit' })
  },
  async shell() {
    const options = { root: project, logLevel: 'warn', ignoreConfigWarning: true, build: { outDir } }
    await (await import('electron-vite')).build({ ...options, configFile: join(project, 'electron.vite.config.ts') })
  },
  renderer: (name) => build({ root: join(project, name), logLevel: 'warn', build: { outDir: join(outDir, name) } }),
}

for (const name of values.only?.split(',') ?? Object.keys(parts)) {
  if (!parts[name]) throw new Error(`There is no part "${name}". The parts are ${Object.keys(parts).join(', ')}.`)
  await parts[name](name)
}
