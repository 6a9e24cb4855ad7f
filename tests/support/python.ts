import { join } from 'node:path'
import { readSealedMeanwhile, writeSealed } from '../../electron/service/simulator/cache'
import { startPython, type PythonRuntime } from '../../simulator/python'
import { snapshotName } from '../../simulator/python/shim'

/** For `PHASECAST_CACHE` too, so that tests leave the user's own cache alone. */
export const TEST_CACHE = join(import.meta.dirname, '../../node_modules/.cache/phasecast')

const SNAPSHOT = join(TEST_CACHE, 'python', snapshotName())

/** From a snapshot that the first test to need it makes. */
export const newPython = () =>
  startPython({
    snapshots: { load: () => readSealedMeanwhile(SNAPSHOT), save: (bytes) => writeSealed(SNAPSHOT, bytes) },
  })

let runtime: Promise<PythonRuntime> | undefined

/** One Python for the whole test file. */
export const testPython = () => (runtime ??= newPython())
