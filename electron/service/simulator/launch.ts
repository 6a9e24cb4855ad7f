import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Setup } from '../../sandbox/protocol'

const ENTRY = 'simulator.cjs'

/** The built simulator lies beside the file that this is bundled into, or one folder up from a chunk of it. */
export function defaultEntry(): string {
  const here = dirname(fileURLToPath(import.meta.url))
  const found = [here, dirname(here), resolve(here, '../../../dist')].find((folder) => existsSync(join(folder, ENTRY)))
  if (!found) throw new Error(`${ENTRY} is missing; run "npm run build"`)
  return join(found, ENTRY)
}

export const pyodideFolder = (): string => dirname(createRequire(import.meta.url).resolve('pyodide'))

/** A comma or a star would make the path a list or a pattern to Node. */
export const canGrant = (folder: string): boolean => !/[*,]/.test(folder)

/** None before Node 20, which has no permission model. */
function permissionFlags(readable: readonly string[]): string[] {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major < 20) return []
  const stable = major > 23 || (major === 23 && minor >= 5) || (major === 22 && minor >= 13)
  return [
    stable ? '--permission' : '--experimental-permission',
    ...new Set(readable.map((folder) => `--allow-fs-read=${join(folder, '*')}`)),
  ]
}

/** Starts the child with this program's own Node, which in the packaged app is Electron. */
export function launch(entry: string, { pyodide, cache, root }: Setup): ChildProcessWithoutNullStreams {
  const program = realpathSync(entry)
  const flags = [
    ...permissionFlags([dirname(program), pyodide, cache, ...(root === undefined ? [] : [root])]),
    '--disallow-code-generation-from-strings',
    '--no-addons',
    '--no-warnings',
    '--expose-gc',
    // A failing inventory of 2,000 hosts takes about 2.4 GB, and the last one is kept while the next is made.
    '--max-old-space-size=6144',
    // A simulation makes many short-lived objects; the default 16 MB has it collecting all the time.
    '--max-semi-space-size=32',
    '--min-semi-space-size=16',
    // Optimising Python's own code takes a whole core, and pays only in a long prediction.
    '--wasm-tiering-budget=100000000',
    // Most functions run only a few times in a short prediction, and would otherwise do so with no inline caches.
    '--no-lazy-feedback-allocation',
    // Node starts four threads for the optimiser, which on a small machine take the simulation's own core.
    `--v8-pool-size=${Math.min(Math.max(availableParallelism() - 1, 1), 4)}`,
  ]
  return spawn(process.execPath, [...flags, program], {
    cwd: dirname(program),
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
    windowsHide: true,
  })
}
