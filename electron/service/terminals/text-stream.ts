import { Readable } from 'node:stream'
import type { Launch } from './program'

/** Shows text, as fast as the viewers take it. Ctrl-C stops it. */
export const fromText =
  (pieces: () => AsyncIterable<string> | Iterable<string>): Launch =>
  (print) => {
    const stream = Readable.from(pieces(), { highWaterMark: 1 })
    stream.on('data', (text: string) => print(text.replace(/\r?\n/g, '\r\n')))
    stream.on('error', (error) => print(`\r\n${error.message}\r\n`))
    return {
      exited: new Promise((resolve) => stream.on('close', () => resolve(stream.readableEnded ? 0 : 1))),
      write: (data) => data.includes('\x03') && stream.destroy(),
      pause: () => stream.pause(),
      resume: () => stream.resume(),
      hangUp: () => stream.destroy(),
    }
  }
