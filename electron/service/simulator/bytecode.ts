import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { dependencies, version } from '../../../package.json'
import { readSealed, writeSealed } from './cache'
import type { SandboxProcess } from './sandbox-process'

export function bytecodeFile(folder: string, path: string, source: string): string {
  const key = createHash('sha256').update([version, dependencies.pyodide, path, source].join('\0')).digest('hex')
  return join(folder, `${key}.pyc`)
}

/**
 * Compiled Python, kept by the hash of its source. It is compiled in a process of its own that never runs a tree's
 * code, so that no plugin can have a hand in what is kept.
 */
export class BytecodeCache {
  private compiler?: SandboxProcess

  constructor(
    private readonly folder: string,
    private readonly startCompiler: () => SandboxProcess,
  ) {}

  /** Undefined where the source does not compile, or the compiler dies. The child then compiles it for itself. */
  async get(path: string, source: string): Promise<Uint8Array | undefined> {
    const file = bytecodeFile(this.folder, path, source)
    return readSealed(file) ?? this.compile(file, path, source).catch(() => undefined)
  }

  /** Ends the compiler until it is next needed. */
  rest(): void {
    this.compiler?.stop()
  }

  private async compile(file: string, path: string, source: string): Promise<Uint8Array | undefined> {
    if (!this.compiler?.alive) this.compiler = this.startCompiler()
    await this.compiler.started
    const bytecode = await this.compiler.run<Uint8Array | undefined>({ kind: 'compile', path, source })
    if (bytecode) writeSealed(file, bytecode)
    return bytecode
  }
}
