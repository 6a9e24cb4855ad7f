import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'

/** Reads a line from standard input for each prompt, without showing it. */
export async function askUnseen(prompts: readonly string[]): Promise<string[]> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() })
  const input = createInterface({ input: process.stdin, output: silence, terminal: process.stdin.isTTY })
  // Left to itself, readline takes Ctrl-C for an empty answer.
  input.on('SIGINT', () => process.exit(130))
  const lines = input[Symbol.asyncIterator]()
  const answers: string[] = []
  for (const prompt of prompts) {
    process.stderr.write(prompt)
    answers.push(((await lines.next()).value as string | undefined) ?? '')
    process.stderr.write('\n')
  }
  input.close()
  return answers
}
