import { isUtf8 } from 'node:buffer'

// Python's "surrogateescape": a byte that is not UTF-8 stands in the text as a lone surrogate, so it can be written back.
const ESCAPE = 0xdc00
const ESCAPED_BYTE = /([\udc80-\udcff])/u

/** UTF-8, with nothing lost: `encodeExactly` gives the same bytes again. */
export function decodeExactly(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  if (isUtf8(buffer)) return buffer.toString()
  let text = ''
  for (let at = 0; at < buffer.length;) {
    const lead = buffer[at]!
    const character = buffer.subarray(at, at + (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4))
    const valid = isUtf8(character)
    text += valid ? character.toString() : String.fromCharCode(ESCAPE + lead)
    at += valid ? character.length : 1
  }
  return text
}

export const encodeExactly = (text: string): Uint8Array =>
  Buffer.concat(
    text
      .split(ESCAPED_BYTE)
      .map((part, index) => (index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - ESCAPE))),
  )
