import { getHeapStatistics } from 'node:v8'

const MAX_GROWTH_BYTES = 256 * 2 ** 20

const heapUsed = (): number => getHeapStatistics().used_heap_size

let lastLive = 0

/** V8 lets its heap grow to four times what is live, so it would keep several simulations of a large cluster. */
export function collectGarbage(): void {
  if (heapUsed() < lastLive + MAX_GROWTH_BYTES) return
  globalThis.gc?.()
  lastLive = heapUsed()
}
