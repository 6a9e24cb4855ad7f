import { test as base, expect, type Browser, type Page } from '@playwright/test'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { App } from './app'
import type { Launcher } from './launcher'

export { expect, type App }

export interface Options {
  /** Names the file in this folder that starts the app. */
  target: 'browser' | 'electron'
}

export const test = base.extend<Options & { app: App }, { sharedBrowser(): Promise<Browser> }>({
  target: ['browser', { option: true }],

  // Playwright's own `browser` would also start for a target that needs none.
  sharedBrowser: [
    async ({ playwright, launchOptions }, use) => {
      let browser: Browser | undefined
      await use(async () => (browser ??= await playwright.chromium.launch(launchOptions)))
      await browser?.close()
    },
    { scope: 'worker' },
  ],

  /** A started app with a data folder of its own. An error in the page, or a request that leaves it, fails the test. */
  async app({ target, sharedBrowser }, use, info) {
    const { launch } = (await import(`./${target}.ts`)) as { launch: Launcher }
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-e2e-')))
    const faults: string[] = []
    const watch = (page: Page) => {
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
      page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()))
      page.on('request', (sent) => /^(http:\/\/127\.0\.0\.1:|data:|blob:)/.test(sent.url()) || faults.push(sent.url()))
    }
    // With no GPU, a spinner takes processor time from the run that it waits for.
    const newContext = async () => (await sharedBrowser()).newContext({ reducedMotion: 'reduce' })
    const app = new App(join(folder, 'home'), folder, (env) => launch({ env, newContext, watch }))
    await app.start()
    await use(app)
    if (info.status !== info.expectedStatus) await app.page.screenshot({ path: info.outputPath('failure.png') })
    await app.stop()
    rmSync(folder, { recursive: true, force: true })
    expect(faults).toEqual([])
  },
})
