import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { buffer, text } from 'node:stream/consumers'
import { userEnvironment, type CommandLine } from '../terminals'

export interface Captured {
  /** Null where a signal ended it. */
  readonly code: number | null
  readonly stdout: Buffer
  readonly stderr: string
}

/** Runs a program to its end, out of reach of a Ctrl-C that is meant for something else. */
export async function capture({ program, args }: CommandLine, input: string | Uint8Array = ''): Promise<Captured> {
  const child = spawn(program, args, {
    env: userEnvironment(),
    detached: process.platform !== 'win32',
    windowsHide: true,
  })
  // A program that ends without reading says why in its exit code.
  child.stdin.on('error', () => undefined).end(input)
  const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), buffer(child.stdout), text(child.stderr)])
  return { code: code as number | null, stdout, stderr }
}
