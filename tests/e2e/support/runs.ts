import { expect } from '@playwright/test'
import type { Mistake } from '../../support/lab'
import type { App } from './app'

/** A real run takes a few seconds, and much longer on a busy machine. */
export const RUN = { timeout: 120_000 }

export const actual = (app: App, phase: string) => app.phase(phase).locator('[data-actual]')
export const latest = (app: App) => app.page.getByRole('region', { name: 'Latest attempt' })
export const controls = (app: App) => app.page.getByRole('region', { name: 'Run', exact: true })
export const terminal = (app: App) => app.page.locator('.xterm-rows:visible')

/** Opens the confirmation, and waits for its prediction. */
export async function offer(app: App, button: 'Run next' | 'Run the rest', overrides: Record<string, string> = {}) {
  await controls(app).getByRole('button', { name: button }).click(RUN)
  const dialog = app.page.getByRole('dialog')
  for (const [name, value] of Object.entries(overrides)) {
    await dialog.getByRole('button', { name: 'Add an override' }).click()
    await dialog.getByLabel('Variable', { exact: true }).last().fill(name)
    await dialog.getByLabel('Value', { exact: true }).last().fill(value)
  }
  await expect(dialog.locator('ol[aria-busy="false"]')).toBeVisible(RUN)
  await expect(dialog.getByLabel('Remote user')).toBeHidden()
  return dialog
}

export async function run(app: App, button: 'Run next' | 'Run the rest', overrides: Record<string, string> = {}) {
  await (await offer(app, button, overrides)).getByRole('button', { name: 'Run', exact: true }).click()
}

/** Breaks the next phase, and sees it fail where predicted. Gives the value that it had. */
export async function breakAndFail(app: App, { phase, playbook, variable, wrong, task, message }: Mistake) {
  const line = await app.editor.locator('.cm-line', { hasText: new RegExp(`^${variable}=`) }).textContent()
  await app.setVariable(variable, wrong)
  await expect(app.phase(phase)).toHaveAttribute('data-status', 'fail', RUN)

  const dialog = await offer(app, 'Run next')
  await expect(dialog.locator('pre').first()).toContainText(playbook)
  await expect(dialog.locator('[data-forecast="fail"]')).toContainText(task)
  await dialog.getByRole('button', { name: 'Run anyway' }).click()
  await expect(actual(app, phase)).toHaveAttribute('data-actual', 'failed', RUN)
  await expect(latest(app)).toContainText(message)
  await expect(latest(app)).toContainText('It failed where predicted.')
  return line.slice(variable.length + 1)
}

export const asTyped = ({ right }: Mistake) => (typeof right === 'string' ? right : JSON.stringify(right))
