import { createHash, randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

const SEAL_BYTES = 20
const STALE_MILLISECONDS = 30 * 24 * 3600 * 1000

/** The user's own cache. All of it can be deleted at any time. */
export function cacheFolder({ env, platform }: Pick<NodeJS.Process, 'env' | 'platform'> = process): string {
  if (env.PHASECAST_CACHE) return resolve(env.PHASECAST_CACHE)
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'phasecast', 'Cache')
  if (platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'phasecast')
  return resolve(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'phasecast')
}

/** Shows damage, not tampering: the folder's mode keeps other users out. */
const sealOf = (bytes: Uint8Array): Buffer => createHash('sha1').update(bytes).digest()

/** Undefined where the entry is missing or damaged. */
export function readSealed(path: string): Uint8Array | undefined {
  try {
    const file = readFileSync(path)
    const bytes = file.subarray(0, -SEAL_BYTES)
    return sealOf(bytes).equals(file.subarray(-SEAL_BYTES)) ? bytes : undefined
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
      writeFileSync(draft, Buffer.concat([bytes, sealOf(bytes)]), { mode: 0o600 })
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
