import { createHash } from 'node:crypto'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { loadPyodide, PyodideAPI } from 'pyodide'
import { dependencies, version } from '../../package.json'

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

const snapshotName = (): string =>
  `${createHash('sha256')
    .update([version, dependencies.pyodide, ...Object.entries(SHIM).flat()].join('\0'))
    .digest('hex')}.snapshot`

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>
type Imports = { env: Record<string, unknown> }
type ModuleFactory = (settings: { instantiateWasm(imports: Imports, done: unknown): unknown }) => unknown

const EACCES = 2

/** What C in Pyodide would call to start a shell, open a socket or load a library. */
const BARRED_IMPORTS = ['_emscripten_system', '__syscall_socket', '_dlopen_js', '_emscripten_dlopen_js']

const withoutWaysOut =
  (create: ModuleFactory): ModuleFactory =>
  (settings) => {
    const { instantiateWasm } = settings
    settings.instantiateWasm = (imports, done) => {
      for (const name of BARRED_IMPORTS) imports.env[name] = () => (name.includes('dlopen') ? 0 : -EACCES)
      return instantiateWasm(imports, done)
    }
    return create(settings)
  }

async function load(folder: string, snapshot: Uint8Array | 'make' | undefined): Promise<PyodideAPI> {
  const from = <T>(name: string): Promise<T> => import(/* @vite-ignore */ pathToFileURL(join(folder, name)).href)
  const [loader, emscripten] = await Promise.all([
    from<{ loadPyodide: typeof loadPyodide }>('pyodide.mjs'),
    from<{ default: ModuleFactory }>('pyodide.asm.mjs'),
  ])
  return loader.loadPyodide({
    indexURL: folder,
    createPyodideModule: withoutWaysOut(emscripten.default) as Options['createPyodideModule'],
    // Python's `js` module would otherwise be all of Node.
    jsglobals: Object.create(null) as object,
    env: { PYTHONHASHSEED: '0' },
    stdin: () => null,
    stdout: () => undefined,
    stderr: () => undefined,
    ...(snapshot === 'make' ? { _makeSnapshot: true } : { _loadSnapshot: snapshot }),
  })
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
  const name = snapshotName()
  const kept = snapshots?.load(name)
  if (kept) return load(folder, kept)
  const pyodide = await load(folder, snapshots && 'make')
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
