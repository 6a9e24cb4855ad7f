import { decodeChunks } from '../base/decode'
import { InputError, LimitError } from '../base/errors'
import { whatBinaryIs } from '../base/file-kinds'

const MAX_LINE_LENGTH = 64 * 2 ** 20
const CHUNK_BYTES = 2 ** 16

/** A whole file in pieces, so that its text is never held all at once. */
export function* chunksOf(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES)
}

function* unlessBinary(chunks: Iterable<Uint8Array>, file: string): Iterable<Uint8Array> {
  let isFirst = true
  for (const chunk of chunks) {
    const binary = isFirst && whatBinaryIs(chunk)
    if (binary) throw new InputError(`${file} is ${binary}. Unpack it, or save it as plain text.`)
    isFirst = false
    yield chunk
  }
}

/** Calls `take` with each line, without its ending. */
export function forEachLine(chunks: Iterable<Uint8Array>, file: string, take: (line: string) => void): void {
  let rest = ''
  let count = 0
  const give = (line: string): void => {
    let end = line.length
    while (line.charCodeAt(end - 1) === 13) end--
    count++
    take(line.slice(0, end))
  }
  for (const text of decodeChunks(unlessBinary(chunks, file))) {
    let from = 0
    for (let end; (end = text.indexOf('\n', from)) >= 0; from = end + 1, rest = '') give(rest + text.slice(from, end))
    rest += text.slice(from)
    if (rest.length > MAX_LINE_LENGTH) {
      throw new LimitError('This line is longer than 64 MB.', { file, line: count + 1, column: 1 })
    }
  }
  // A file with no LF at all has CR for its line ends.
  if (rest) (count === 0 ? rest.split('\r') : [rest]).forEach(give)
}
