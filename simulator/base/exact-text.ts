import { isUtf8 } from 'node:buffer'

// Python's "surrogateescape": a byte that is not UTF-8 stands in the text as a lone surrogate, so it can be written back.
const ESCAPE = 0xdc00
const ESCAPED_BYTE = /([\udc80-\udcff])/gu
/** In Latin-1: what has the form of one character of UTF-8, or else one byte past ASCII. */
const SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g

/** UTF-8, with nothing lost: `encodeExactly` gives the same bytes again. */
export const decodeExactly = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    .toString('latin1')
    .replace(SEQUENCE, (found) => {
      const sequence = Buffer.from(found, 'latin1')
      return isUtf8(sequence)
        ? sequence.toString()
        : String.fromCharCode(...Array.from(sequence, (byte) => ESCAPE + byte))
    })

/** With U+FFFD for each stray byte, so that the offsets of an edit made in this text fit the exact one too. */
export const withoutStrayBytes = (exact: string): string => exact.replace(ESCAPED_BYTE, '\ufffd')

export const strayBytesIn = (exact: string): { offset: number; byte: number }[] =>
  Array.from(exact.matchAll(ESCAPED_BYTE), ({ 0: found, index }) => ({
    offset: index,
    byte: found.charCodeAt(0) - ESCAPE,
  }))

export const encodeExactly = (text: string): Uint8Array =>
  Buffer.concat(
    text
      .split(ESCAPED_BYTE)
      .map((part, index) => (index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - ESCAPE))),
  )
