import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'

function keepOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid)
  } catch {
    // Only root may give a file away. Anyone else who can replace it becomes its owner, as with any editor.
  }
}

/**
 * Leaves the old content or the new, whenever the process or the power stops. A file that exists keeps its mode
 * and the links that lead to it; a new one is private unless a mode is given. The libraries for this make one `write`
 * call and ignore its count, so on a full disk they would put half a file in place.
 */
export function writeAtomically(path: string, data: string | Uint8Array, mode = 0o600): void {
  const old = fs.statSync(path, { throwIfNoEntry: false })
  // A rename would put a plain file in the place of /dev/null or of a pipe.
  if (old && !old.isFile()) return fs.writeFileSync(path, data)
  const target = old ? fs.realpathSync(path) : path
  if (old) fs.accessSync(target, fs.constants.W_OK)
  // Ansible passes over hidden files, so one that a kill leaves in an inventory folder does no harm.
  const temporary = join(dirname(target), `.${basename(target).slice(0, 64)}.${randomBytes(4).toString('hex')}.tmp`)
  try {
    const descriptor = fs.openSync(temporary, 'wx', old ? 0o600 : mode)
    try {
      fs.writeFileSync(descriptor, data)
      if (old) keepOwner(descriptor, old)
      if (old) fs.fchmodSync(descriptor, old.mode)
      fs.fsyncSync(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
    fs.renameSync(temporary, target)
  } catch (error) {
    fs.rmSync(temporary, { force: true })
    // The user has never heard of the temporary file.
    throw Object.assign(error as Error, { path })
  }
}
