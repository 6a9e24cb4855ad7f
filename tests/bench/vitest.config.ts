import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

// One file at a time and in one process, so that rows share the reference's figures and never the processor.
export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  test: {
    include: ['tests/bench/*.bench.ts'],
    fileParallelism: false,
    isolate: false,
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    reporters: [['default', { summary: false }]],
  },
})
