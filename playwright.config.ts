import { defineConfig } from '@playwright/test'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Options } from './tests/e2e/support'
import { whyNoElectron } from './tests/e2e/support/display'
import { BUILD } from './tests/e2e/support/launcher'
import { QUICK_PYTHON } from './tests/support/quick-python'

Object.assign(process.env, QUICK_PYTHON)

/** Playwright cannot download its own browser offline, so the system's comes first. */
const chromium = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync)

const noElectron = whyNoElectron()
if (noElectron && !process.env.TEST_WORKER_INDEX) console.warn(`The specs in Electron are skipped. ${noElectron}`)

const electron = {
  name: 'electron',
  use: { target: 'electron' as const },
  // A real run of Ansible is the same behind either window, and so are these specs, which ask nothing of the shell.
  grepInvert: /@ansible/,
  testIgnore: /\b(host-tables|limits|repairs|states)\.spec/,
}

export default defineConfig<Options>({
  testDir: 'tests/e2e',
  testMatch: process.env.PHASECAST_BENCH ? '*.bench.ts' : '*.spec.ts',
  // Beside a build of its own, a run has results of its own.
  outputDir: process.env.PHASECAST_BUILD ? join(BUILD, 'test-results') : 'test-results',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: chromium },
  },
  projects: [
    { name: 'browser', use: { target: 'browser' }, testIgnore: 'shell.spec.ts' },
    ...(noElectron ? [] : [electron]),
  ],
})
