import { defineConfig } from 'vitest/config'

export default defineConfig({
  // The default leaves a core idle, which on a machine with two is half of it.
  test: { maxWorkers: '100%', include: ['tests/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
