/** The part of Pyodide that Emscripten generates, which comes without types. */
declare module 'pyodide/pyodide.asm.mjs' {
  export default function create(settings: object): unknown
}
