// Bundles the command line and the simulator's process into dist/, or into the folder given.
import { chmodSync, existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'vite'

const outDir = resolve(process.argv[2] ?? 'dist')
const entries = { phasecast: 'electron/cli/main.ts', simulator: 'electron/sandbox/main.ts' }

for (const [name, entry] of Object.entries(entries).filter(([, file]) => existsSync(file))) {
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['pyodide', '@lydell/node-pty'] },
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: false,
      target: 'node18',
      rolldownOptions: {
        output: { format: 'cjs', entryFileNames: `${name}.cjs`, chunkFileNames: `${name}/[name]-[hash].cjs` },
      },
    },
  })
  chmodSync(resolve(outDir, `${name}.cjs`), 0o755)
}
