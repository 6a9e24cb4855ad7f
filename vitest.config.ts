import { defineConfig } from 'vitest/config'
import { QUICK_PYTHON } from './tests/support/quick-python/index.ts'

export default defineConfig({
  test: {
    // The default leaves a core idle, which on a machine with two is half of it.
    maxWorkers: '100%',
    env: QUICK_PYTHON,
    include: ['tests/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
