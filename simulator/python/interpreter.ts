import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import type { PyodideAPI } from 'pyodide'
import { confinedLoader } from './pyodide'
import { SHIM } from './shim'

const SHIM_FOLDER = '/shim'

/** Keeps Python's memory as it is after start-up, which is before it has seen any tree or inventory. */
export interface Snapshots {
  load(): Promise<Uint8Array | undefined>
  save(bytes: Uint8Array): void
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
  const [kept, load] = await Promise.all([snapshots?.load(), confinedLoader(folder)])
  if (kept) return load(kept)
  const pyodide = await load(snapshots && 'make')
  installShim(pyodide)
  snapshots?.save(pyodide.makeMemorySnapshot())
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
