import { chmodSync, existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { snapshotName, startPython } from '../../simulator/python'
import { writeSealed } from '../service/simulator/cache'

/** The build leaves a memory snapshot here, so that even the first prediction on a machine starts from one. */
export const SHIPPED = join(dirname(process.argv[1] ?? ''), 'python')

/** `node simulator.cjs snapshot`, which scripts/build.js runs. */
export async function shipSnapshot(): Promise<void> {
  const path = join(SHIPPED, snapshotName())
  if (existsSync(path)) return
  rmSync(SHIPPED, { recursive: true, force: true })
  await startPython({ snapshots: { load: () => undefined, save: (_name, bytes) => writeSealed(path, bytes) } })
  // Unlike the cache, an installed program serves every user.
  chmodSync(SHIPPED, 0o755)
  chmodSync(path, 0o644)
}
