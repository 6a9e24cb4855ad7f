/** For files that Ansible never reads, which may then be UTF-16 too, as PowerShell's `>` writes them. */
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js'

/** The "decode" of the WHATWG Encoding Standard. */
export const decodeDocument: (bytes: Uint8Array, encoding?: string) => string = legacyHookDecode

/** The same, for a log that may be too long for one string. */
export function* decodeChunks(chunks: Iterable<Uint8Array>): Iterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  for (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? undefined)
    yield decoder.decode(chunk, { stream: true })
  }
}
