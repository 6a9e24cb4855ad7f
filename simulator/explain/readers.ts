import type { Read, Run, Step } from '../engine'

/** Hosts that stand side by side in a group read alike, so a sample of a large cluster finds the same tasks. */
const MAX_HOSTS_A_STEP = 24

/** The steps whose conditions, arguments or templates read a variable, directly or through other variables. */
export function readersOf(run: Run, name: string): Step[] {
  const known = new Map<Read, boolean>()
  const reaches = (read: Read): boolean => {
    if (read.group) return false
    let found = read.name === name || known.get(read)
    if (found === undefined) known.set(read, (found = read.reads.some(reaches)))
    return found
  }
  return run.steps.filter(({ results }) => {
    const stride = Math.ceil(results.length / MAX_HOSTS_A_STEP)
    return results.some(
      (result, index) => index % stride === 0 && (result.reads.some(reaches) || result.conditionReads.some(reaches)),
    )
  })
}
