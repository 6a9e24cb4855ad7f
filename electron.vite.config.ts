// The shell. Its window is served by the service, so scripts/build.js builds that with renderer/vite.config.js.
import { defineConfig } from 'electron-vite'
import { resolve } from 'node:path'

/** CommonJS for Node 18 loads in every Electron from 25 on, and a sandboxed preload script can be nothing else. */
const bundle = (folder: string, entries: Record<string, string>) => ({
  build: {
    outDir: `dist/${folder}`,
    target: 'node18',
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: Object.fromEntries(
        Object.entries(entries).map(([name, file]) => [name, resolve(import.meta.dirname, 'electron/shell', file)]),
      ),
      // ws tries these optional add-ons and does without them.
      external: ['bufferutil', 'utf-8-validate'],
      checks: { pluginTimings: false },
      output: { format: 'cjs' as const, entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
    },
  },
})

export default defineConfig({
  main: bundle('main', { index: 'main.ts', service: 'service-main.ts' }),
  preload: bundle('preload', { index: 'preload.ts' }),
})
