import fc from 'fast-check'

const seconds = Number(process.env.FUZZ_SECONDS ?? 0)

/** Tries the same few cases each time. With `FUZZ_SECONDS` it tries new ones for that long, and a failure names its seed. */
export const fuzz = (property, numRuns: number) =>
  fc.assert(property, seconds ? { numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 } : { seed: 1, numRuns })
