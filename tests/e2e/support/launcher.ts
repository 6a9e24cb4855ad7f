import type { BrowserContext, Page } from '@playwright/test'
import { resolve } from 'node:path'

export const BUILD = resolve(process.env.PHASECAST_BUILD ?? resolve(import.meta.dirname, '../../../dist'))

export interface Launched {
  readonly page: Page
  /** Where file dialogs are the system's, which no test can type into: what they give from now on. */
  answerDialogs?(path: string): Promise<void>
  /** `SIGKILL` is a crash: nothing gets the chance to tidy up. */
  stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>
}

/** What each target's file in this folder exports as `launch`. `watch` is given the page before it loads, if it can be. */
export type Launcher = (options: {
  env: NodeJS.ProcessEnv
  newContext(): Promise<BrowserContext>
  watch(page: Page): void
}) => Promise<Launched>
