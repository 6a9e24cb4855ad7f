import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { once } from 'node:events'
import { join } from 'node:path'
import { findRuntime, ROOT_SWITCHES, withDefaultApp } from '../../../scripts/electron-runtime.js'
import { display } from './display'
import { BUILD, type Launcher } from './launcher'

const shells = new WeakMap<Page, ElectronApplication>()

/** The main process behind a page. */
export const shellOf = (page: Page) => shells.get(page)!

export const electronCommand = async (env: NodeJS.ProcessEnv) => ({
  executablePath: withDefaultApp(findRuntime()),
  args: [...ROOT_SWITCHES, '--disable-gpu', join(import.meta.dirname, 'electron-main.cjs')],
  env: { ...env, ...(await display()), PHASECAST_TEST_MAIN: join(BUILD, 'main/index.cjs') } as Record<string, string>,
})

export const launch: Launcher = async ({ env, watch }) => {
  const shell = await _electron.launch({ ...(await electronCommand(env)), colorScheme: null })
  const main = shell.process()
  const ended = once(main, 'exit')
  const page = await shell.firstWindow()
  // The shell answers a page that objects to being closed. Playwright would answer too, and fail.
  page.on('dialog', () => undefined)
  watch(page)
  shells.set(page, shell)
  await page.waitForURL(/^http:/)
  return {
    page,
    answerDialogs: (path) =>
      shell.evaluate(({ dialog }, path) => {
        dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false })
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: path })
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })
      }, path),
    async stop(signal) {
      // Playwright makes Electron the leader of a group, and a crash takes all of that.
      if (signal === 'SIGKILL') process.kill(-main.pid!, signal)
      else await shell.close()
      await ended
    },
  }
}
