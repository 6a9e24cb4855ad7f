import { chmodSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Snapshots } from '../../simulator/python'
import { snapshotName } from '../../simulator/python/shim'
import { readSealedMeanwhile, writeSealed } from '../service/simulator/cache'
import type { CacheEntry } from './protocol'

/** The build leaves a memory snapshot here, so that even the first prediction on a machine starts from one. */
const SHIPPED = join(dirname(process.argv[1] ?? ''), 'python')

/** Begins at once to unpack the snapshot, so that it is ready by the time that the simulator's code has loaded. */
export function openSnapshots(cache: string, keep: (entry: CacheEntry) => void): Snapshots {
  const name = snapshotName()
  const read = async (): Promise<Uint8Array | undefined> =>
    (await readSealedMeanwhile(join(SHIPPED, name))) ?? readSealedMeanwhile(join(cache, name))
  const early = [read()]
  return { load: () => early.pop() ?? read(), save: (bytes) => keep({ name, bytes }) }
}

/** `node simulator.cjs snapshot`, which scripts/build.js runs. */
export async function shipSnapshot(): Promise<void> {
  const path = join(SHIPPED, snapshotName())
  if (await readSealedMeanwhile(path)) return
  rmSync(SHIPPED, { recursive: true, force: true })
  const { startPython } = await import('../../simulator/python')
  await startPython({ snapshots: { load: async () => undefined, save: (bytes) => writeSealed(path, bytes) } })
  // Unlike the cache, an installed program serves every user.
  chmodSync(SHIPPED, 0o755)
  chmodSync(path, 0o644)
}
