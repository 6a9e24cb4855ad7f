import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'vite'

export default defineConfig({
  // Every path starts with the service's token, so the page may only use relative ones.
  base: './',
  plugins: [svelte({ configFile: false })],
  build: {
    target: 'chrome114',
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    // The content security policy allows no inlined fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
})
