// The child's end of the pipe. It blocks, because the simulator reads files from deep inside synchronous code.
import { readSync, writeSync } from 'node:fs'
import { deserialize } from 'node:v8'
import { frame, HEADER_BYTES, valueOf, type ChildMessage, type Job, type Question, type Reply } from './protocol'

const [STDIN, STDOUT] = [0, 1]

function readExactly(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  for (let filled = 0; filled < length;) {
    const count = readSync(STDIN, bytes, filled, length - filled, null)
    if (count === 0) process.exit(0) // The parent has gone.
    filled += count
  }
  return bytes
}

const receive = (): unknown => deserialize(readExactly(readExactly(HEADER_BYTES).readUInt32LE()))

export const nextJob = (): Job => receive() as Job

export function send(message: ChildMessage): void {
  const bytes = frame(message)
  for (let sent = 0; sent < bytes.length;) sent += writeSync(STDOUT, bytes, sent)
}

export function ask<T>(question: Question): T {
  send(question)
  return valueOf(receive() as Reply) as T
}
