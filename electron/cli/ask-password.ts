import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'

/** Reads a line from standard input without showing it. */
export async function askPassword(prompt: string): Promise<string> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() })
  const lines = createInterface({ input: process.stdin, output: silence, terminal: process.stdin.isTTY })
  process.stderr.write(prompt)
  const { value = '' } = (await lines[Symbol.asyncIterator]().next()) as { value?: string }
  lines.close()
  process.stderr.write('\n')
  return value
}
