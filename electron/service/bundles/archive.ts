import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { createGunzip } from 'node:zlib'
import type { ReadEntry } from 'tar'
import { InputError, LimitError } from '../../../simulator/base/errors'
import { decodeText } from '../../../simulator/base/text'
import { diskFiles } from '../disk-files'
import { MANIFEST, MAX_BYTES, MAX_ENTRIES, TOO_LARGE, type Bundle, type BundledFile, type Manifest } from './bundle'
import { checkedBundle, refusal } from './check'

/** With room for each file's headers and padding. */
const MAX_TAR_BYTES = MAX_BYTES + MAX_ENTRIES * 2048

/** The manifest, as the archive's first file. */
export const listingOf = (manifest: Manifest): BundledFile => ({
  name: MANIFEST,
  bytes: Buffer.from(JSON.stringify(manifest, null, 1)),
  executable: false,
})

/** A gzipped tar, so that whoever must approve it can look inside with any tool. It names no user and no time. */
export async function packBundle({ manifest, files }: Bundle): Promise<Buffer> {
  const { Header, Pack, ReadEntry } = await import('tar')
  const pack = new Pack({ gzip: true, portable: true })
  for (const { name, bytes, executable } of [listingOf(manifest), ...files]) {
    const header = { path: name, size: bytes.length, mode: executable ? 0o755 : 0o644, mtime: new Date(0) }
    pack.add(new ReadEntry(new Header({ ...header, type: 'File' })).end(Buffer.from(bytes)))
  }
  return buffer(pack.end())
}

async function readFiles(path: string): Promise<BundledFile[]> {
  const { Parser } = await import('tar')
  const files: BundledFile[] = []
  const tooLarge = new LimitError(`The bundle is refused: unpacked, it would be ${TOO_LARGE}.`)
  let [entries, declared, inflated] = [0, 0, 0]
  let problem: Error | undefined

  function take(entry: ReadEntry): void {
    const { path: name, type, mode = 0 } = entry
    if (++entries > MAX_ENTRIES || (declared += entry.size) > MAX_BYTES) problem ??= tooLarge
    if (/Link$/.test(type)) problem ??= refusal(`${name} is a link to ${entry.linkpath}, and links may lead outside it`)
    if (type !== 'File' && type !== 'Directory') problem ??= refusal(`${name} is not a plain file`)
    if (problem || type === 'Directory') return void entry.resume()
    const chunks: Buffer[] = []
    entry.on('end', () => files.push({ name, bytes: Buffer.concat(chunks), executable: (mode & 0o100) !== 0 }))
    entry.on('data', (chunk) => chunks.push(chunk))
  }

  const parser = new Parser({ strict: true, onReadEntry: take })
  parser.on('ignoredEntry', take).on('error', (error) => (problem ??= error))
  await pipeline(createReadStream(path), createGunzip(), async (chunks: AsyncIterable<Buffer>) => {
    for await (const chunk of chunks) {
      if ((inflated += chunk.length) > MAX_TAR_BYTES) problem ??= tooLarge
      else parser.write(chunk)
      if (problem) return
    }
    parser.end()
  }).catch((error) => (problem ??= error))
  if (!problem) return files
  if (problem instanceof InputError || 'syscall' in problem) throw problem
  throw new InputError(`${path} is not a Phasecast bundle, or it was damaged on the way (${problem.message}).`)
}

/** Reads and checks all of a bundle, and writes nothing. Throws InputError. */
export async function readBundle(path: string): Promise<Bundle> {
  if (diskFiles.kind(path) !== 'file') throw new InputError(`There is no bundle ${path}.`)
  // `tar czf FILE .`, by someone who has looked inside and packed it again.
  const files = (await readFiles(path)).map((file) => ({ ...file, name: file.name.replace(/^\.\//, '') }))
  const listing = files.find(({ name }) => name === MANIFEST)
  return checkedBundle(
    listing && decodeText(listing.bytes),
    files.filter((file) => file !== listing),
  )
}
