// Compiling the simulator's JavaScript is a sixth of a short prediction, so V8's bytecode for it is kept.
// Node has `module.enableCompileCache` from version 22, but the child may not write.
import { readFileSync } from 'node:fs'
import Module, { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'
import { readSealed } from '../service/simulator/cache'
import type { CacheEntry } from './protocol'

/** V8 would leave each function until its first call, and so out of what is kept. */
function compileWhole(source: string, filename: string): Script {
  setFlagsFromString('--no-lazy')
  try {
    return new Script(source, { filename })
  } finally {
    setFlagsFromString('--lazy')
  }
}

/** While `load` runs, the bundle's chunks come from the cache. Those that are missing there are handed to `keep`. */
export async function withCodeCache<T>(
  folder: string,
  keep: (entry: CacheEntry) => void,
  load: () => Promise<T>,
): Promise<T> {
  const { extensions } = createRequire(import.meta.url)
  const fresh = new Map<string, Script>()
  extensions['.cjs'] = (module, filename): void => {
    // A chunk's name holds the hash of its content, and the tag stands for V8's version and flags.
    const name = `${basename(filename)}.${cachedDataVersionTag()}.code`
    const source = Module.wrap(readFileSync(filename, 'utf8'))
    const cachedData = readSealed(join(folder, name))
    let script = cachedData && new Script(source, { filename, cachedData })
    if (!script || script.cachedDataRejected) {
      // Most of Pyodide is never called, and nearly all the rest is as it starts.
      script = name.startsWith('pyodide') ? new Script(source, { filename }) : compileWhole(source, filename)
      fresh.set(name, script)
    }
    script.runInThisContext()(module.exports, createRequire(filename), module, filename, dirname(filename))
  }
  try {
    const loaded = await load()
    for (const [name, script] of fresh) keep({ name, bytes: script.createCachedData() })
    return loaded
  } finally {
    delete extensions['.cjs']
  }
}
