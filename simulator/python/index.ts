import { Unsupported } from '../base/errors'
import { Caller, type CallerOptions } from './caller'
import { Sources } from './sources'
import { TreePython, type Host, type TreeOptions } from './tree'

export type { Snapshots } from './interpreter'
export type { TreeOptions, TreePython }

export interface PythonOptions extends CallerOptions {
  /** What `PythonRuntime.compile` gives for this source, from a cache. Without it, each process compiles anew. */
  readonly bytecode?: (path: string, source: string) => Uint8Array | undefined
}

/** Python, with what it has loaded and remembered. One serves any number of predictions. */
export interface PythonRuntime {
  /** For one prediction. */
  open(tree: TreeOptions): TreePython
  /** Undefined where the source does not compile. Nothing in it is run. */
  compile(path: string, source: string): Uint8Array | undefined
  /** Starts Python afresh, if a plugin has crashed it. */
  recover(): Promise<void>
}

/** Keeps what has been seen of the source for as long as it holds, and calls `onChange` once it does not. */
function trackSources(onChange: () => void): Host['sourcesFor'] {
  let last: { tree: TreeOptions; sources: Sources } | undefined
  return (tree) => {
    if (last?.tree === tree) return last.sources
    const kept = last?.tree.root === tree.root && last.sources.holdFor(tree.files) ? last.sources : undefined
    if (last && !kept) onChange()
    last = { tree, sources: kept ?? new Sources(tree.files) }
    return last.sources
  }
}

export async function startPython(options: PythonOptions = {}): Promise<PythonRuntime> {
  const caller = new Caller(options)
  await caller.start()
  const host: Host = {
    sourcesFor: trackSources(() => caller.forget()),
    call: (call) => caller.call(call),
    bytecode(path, source) {
      const bytes = options.bytecode?.(path, source)
      return bytes && Buffer.from(bytes).toString('latin1')
    },
  }
  return {
    open(tree) {
      caller.beginRun()
      return new TreePython(host, { ...tree })
    },
    compile(path, source) {
      const text = caller.compile(path, source)
      return text === undefined ? undefined : Buffer.from(text, 'latin1')
    },
    recover: () => caller.start(),
  }
}

/** A runtime that runs nothing. @param why completes "Python ..." */
export function refusePython(why: string): PythonRuntime {
  const host: Host = {
    sourcesFor: trackSources(() => undefined),
    call({ subject }) {
      throw new Unsupported(`${subject}: it does not run Python ${why}`)
    },
    bytecode: () => undefined,
  }
  return { open: (tree) => new TreePython(host, { ...tree }), compile: () => undefined, recover: async () => undefined }
}
