import { join } from 'node:path'
import { readSealed, writeSealed } from '../../electron/service/simulator/cache'
import { startPython, type PythonRuntime } from '../../simulator/python'

/** For `PHASECAST_CACHE` too, so that tests leave the user's own cache alone. */
export const TEST_CACHE = join(import.meta.dirname, '../../node_modules/.cache/phasecast')

/** From a snapshot that the first test to need it makes. */
export const newPython = () =>
  startPython({
    snapshots: {
      load: (name) => readSealed(join(TEST_CACHE, 'python', name)),
      save: (name, bytes) => writeSealed(join(TEST_CACHE, 'python', name), bytes),
    },
  })

let runtime: Promise<PythonRuntime> | undefined

/** One Python for the whole test file. */
export const testPython = () => (runtime ??= newPython())
