import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { constants, gunzip, gunzipSync, gzipSync } from 'node:zlib'

/** A smaller entry is read on the main thread, where unpacking it would cost more than it saves. */
const PACKED_FROM_BYTES = 16 * 2 ** 20
const STALE_MILLISECONDS = 30 * 24 * 3600 * 1000

/** The user's own cache. All of it can be deleted at any time. */
export function cacheFolder({ env, platform }: Pick<NodeJS.Process, 'env' | 'platform'> = process): string {
  if (env.PHASECAST_CACHE) return resolve(env.PHASECAST_CACHE)
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'phasecast', 'Cache')
  if (platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'phasecast')
  return resolve(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'phasecast')
}

/** An entry is a gzip file. Its checksum shows damage, not tampering: the folder's mode keeps other users out. */
const sealed = (bytes: Uint8Array): Buffer =>
  gzipSync(bytes, { level: bytes.length < PACKED_FROM_BYTES ? constants.Z_NO_COMPRESSION : constants.Z_BEST_SPEED })

/** With room for the whole, which the file's last four bytes tell, zlib unpacks it in one go and copies nothing. */
function inOneGo(path: string): [Buffer, { chunkSize: number }] {
  const file = readFileSync(path)
  return [file, { chunkSize: constants.Z_MIN_CHUNK + Math.min(file.readUInt32LE(file.length - 4), 50 * file.length) }]
}

/** Undefined where the entry is missing or damaged. */
export function readSealed(path: string): Uint8Array | undefined {
  try {
    return gunzipSync(...inOneGo(path))
  } catch {
    return undefined
  }
}

/** The same, unpacked on another thread. */
export async function readSealedMeanwhile(path: string): Promise<Uint8Array | undefined> {
  try {
    return await promisify(gunzip)(...inOneGo(path))
  } catch {
    return undefined
  }
}

/** A cache that cannot be written, as on a full disk, only makes the next start slower. */
export function writeSealed(path: string, bytes: Uint8Array): void {
  const draft = `${path}.${randomUUID()}`
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    try {
      writeFileSync(draft, sealed(bytes), { mode: 0o600 })
      renameSync(draft, path)
    } finally {
      rmSync(draft, { force: true })
    }
  } catch {
    return
  }
}

/** Drops what older versions left. An entry that is still wanted is simply made again. */
export function prune(folder: string): void {
  try {
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - statSync(path).mtimeMs > STALE_MILLISECONDS) rmSync(path)
    }
  } catch {
    return
  }
}
