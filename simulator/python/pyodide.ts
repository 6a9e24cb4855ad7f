import type { loadPyodide, PyodideAPI } from 'pyodide'

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>

interface EmscriptenSettings {
  instantiateWasm(imports: { env: Record<string, unknown> }, done: unknown): unknown
}

type ModuleFactory = (settings: EmscriptenSettings) => unknown

const EACCES = 2

/** What C in Pyodide would call to start a shell, open a socket or load a library, and what each now gives. */
const BARRED_IMPORTS = {
  _emscripten_system: () => -EACCES,
  __syscall_socket: () => -EACCES,
  _dlopen_js: () => 0,
  _emscripten_dlopen_js: () => 0,
}

/** Starts Pyodide from a memory snapshot, ready to make one, or plainly. */
type Load = (snapshot: Uint8Array | 'make' | undefined) => Promise<PyodideAPI>

/** Gives what loads Pyodide with its ways out closed. */
export async function confinedLoader(folder: string): Promise<Load> {
  const [loader, emscripten] = await Promise.all([import('pyodide'), import('pyodide/pyodide.asm.mjs')])
  const create: ModuleFactory = (settings) => {
    const { instantiateWasm } = settings
    settings.instantiateWasm = (imports, done) => {
      Object.assign(imports.env, BARRED_IMPORTS)
      return instantiateWasm(imports, done)
    }
    return emscripten.default(settings)
  }
  return (snapshot) =>
    loader.loadPyodide({
      indexURL: folder,
      createPyodideModule: create as Options['createPyodideModule'],
      // Python's `js` module would otherwise be all of Node.
      jsglobals: Object.create(null) as object,
      // By default this is the path of the running program, which has no place in a snapshot.
      _sysExecutable: '/usr/bin/python',
      env: { PYTHONHASHSEED: '0' },
      stdin: () => null,
      stdout: () => undefined,
      stderr: () => undefined,
      _makeSnapshot: snapshot === 'make',
      _loadSnapshot: snapshot === 'make' ? undefined : snapshot,
    })
}
