import { createHash } from 'node:crypto'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import type { PyodideAPI } from 'pyodide'
import { dependencies, version } from '../../package.json'
import { loadConfined } from './pyodide'

const SHIM = import.meta.glob<string>('./shim/**/*.py', { query: '?raw', import: 'default', eager: true })
const SHIM_FOLDER = '/shim'

/** Keeps Python's memory as it is after start-up, which is before it has seen any tree or inventory. */
export interface Snapshots {
  load(name: string): Uint8Array | undefined
  save(name: string, bytes: Uint8Array): void
}

export interface InterpreterOptions {
  /** The folder of the pyodide package. */
  readonly folder?: string
  readonly snapshots?: Snapshots
}

/** The shim's `main.py`. Only text crosses, in either direction. */
export interface Interpreter {
  handle(job: string, subject: string, ansibleVersion: string, request: string): string
  compile(path: string, source: string): string | undefined
  forget(): void
}

export const snapshotName = (): string =>
  `${createHash('sha256')
    .update([version, dependencies.pyodide, ...Object.entries(SHIM).flat()].join('\0'))
    .digest('hex')}.snapshot`

function installShim(pyodide: PyodideAPI): void {
  for (const [name, source] of Object.entries(SHIM)) {
    const path = name.replace('./shim', SHIM_FOLDER)
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')))
    pyodide.FS.writeFile(path, source)
  }
  pyodide.runPython(`import gc, sys; sys.path[0] = '${SHIM_FOLDER}'; import phasecast.main; gc.collect(); gc.freeze()`)
}

async function boot({ folder, snapshots }: InterpreterOptions): Promise<PyodideAPI> {
  folder ??= dirname(createRequire(import.meta.url).resolve('pyodide'))
  const name = snapshotName()
  const kept = snapshots?.load(name)
  if (kept) return loadConfined(folder, kept)
  const pyodide = await loadConfined(folder, snapshots && 'make')
  installShim(pyodide)
  snapshots?.save(name, pyodide.makeMemorySnapshot())
  return pyodide
}

/** @param host answers Python's questions. It is all that Python can reach. */
export async function startInterpreter(
  options: InterpreterOptions,
  host: (question: string) => string,
): Promise<Interpreter> {
  const main = (await boot(options)).runPython('phasecast.main')
  const interpreter: Interpreter = { handle: main.handle, compile: main.compile_source, forget: main.forget }
  main.connect(host)
  return interpreter
}
