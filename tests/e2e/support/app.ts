import { expect, type Locator, type Page } from '@playwright/test'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Launched } from './launcher'

/** Phasecast as its user sees it. `page` is a new one after a restart. */
export class App {
  private running?: Launched

  constructor(
    /** PHASECAST_HOME. */
    readonly home: string,
    /** For the test's own files. */
    readonly folder: string,
    private readonly launch: (env: NodeJS.ProcessEnv) => Promise<Launched>,
  ) {}

  get page(): Page {
    return this.running!.page
  }

  async start(env: NodeJS.ProcessEnv = {}) {
    this.running = await this.launch({ ...process.env, PHASECAST_HOME: this.home, ...env })
    // The shortcuts work only once the window is drawn.
    await this.page.getByRole('main').waitFor()
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM') {
    await this.running?.stop(signal)
    this.running = undefined
  }

  async restart(signal?: 'SIGKILL') {
    await this.stop(signal)
    await this.start()
  }

  /** Writes files, by their paths from the test's folder. Gives the path of the first. */
  write(files: Record<string, string | Uint8Array>): string {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true })
      writeFileSync(join(this.folder, path), content)
    }
    return join(this.folder, Object.keys(files)[0]!)
  }

  /** Every file of ours in the data folder. */
  stored(): { path: string; text: string }[] {
    const entries = readdirSync(this.home, { recursive: true, withFileTypes: true }).filter(
      (entry) => !entry.parentPath.startsWith(join(this.home, 'chromium')),
    )
    const files = entries.filter((entry) => entry.isFile() && !entry.name.endsWith('.tmp'))
    return files
      .map((file) => join(file.parentPath, file.name))
      .map((path) => ({ path, text: readFileSync(path, 'utf8') }))
  }

  get editor(): Locator {
    return this.page.getByRole('main').locator('.cm-content')
  }

  get explanation(): Locator {
    return this.page.getByRole('complementary', { name: 'Explanation' })
  }

  get headline(): Locator {
    return this.explanation.getByRole('heading', { level: 2 }).last()
  }

  /** Its `data-status` is the current prediction, and is absent while that is out of date. */
  phase(id: string): Locator {
    return this.page.locator(`[data-phase="${id}"]`)
  }

  async predicted() {
    await expect(this.page.getByRole('navigation', { name: 'Phases' }).locator('ol[aria-busy="false"]')).toBeVisible()
  }

  /** The plan follows the prediction, and the commands that run or import anything wait for it. */
  async planned() {
    await expect(this.page.getByRole('region', { name: 'Run', exact: true })).toContainText('complete')
  }

  async openLab() {
    await this.page.getByRole('button', { name: 'Try the lab' }).click()
    await this.predicted()
  }

  async openInstall(playbooks: string, inventory: string, controlHost: 'here' | 'elsewhere' = 'here') {
    await this.page.getByRole('button', { name: 'Open my install' }).click()
    await this.page.getByLabel('Playbooks', { exact: true }).fill(playbooks)
    await this.page.getByLabel('Inventory', { exact: true }).fill(inventory)
    await this.page.getByLabel(controlHost === 'here' ? 'On this machine' : 'On another host').check()
    await this.page.getByRole('button', { name: 'Open', exact: true }).click()
    await this.predicted()
  }

  async show(view: string) {
    await this.page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { name: view }).click()
  }

  /** Through the palette. */
  async command(title: string) {
    await this.noDialog()
    await this.page.keyboard.press('ControlOrMeta+Shift+P')
    await this.page.getByRole('combobox', { name: 'Type a command' }).fill(title)
    await expect(this.page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(title)
    await this.page.keyboard.press('Enter')
  }

  /** Shortcuts and menus do nothing while a dialog is open, and one closes a moment after its key or its button. */
  async noDialog() {
    await expect(this.page.locator('dialog')).toHaveCount(0)
  }

  async dismiss() {
    await expect(this.page.getByRole('dialog')).toBeVisible()
    await this.page.keyboard.press('Escape')
    await this.noDialog()
  }

  /** Answers the file dialog that `ask` opens, whether that is the page's own or the system's. */
  async pick(path: string, ask: () => Promise<unknown>) {
    const { answerDialogs } = this.running!
    await answerDialogs?.(path)
    await ask()
    if (answerDialogs) return
    const field = this.page.getByRole('dialog').getByLabel('Path', { exact: true })
    await field.fill(path)
    await field.press('Enter')
  }

  async drop(name: string, text: string) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const dragged = new DataTransfer()
        dragged.items.add(new File([text], name))
        return dragged
      },
      [name, text],
    )
    await this.editor.dispatchEvent('drop', { dataTransfer })
  }

  /** Types over the editor's first line that holds `old`. */
  async replaceLine(old: string | RegExp, line: string) {
    await this.editor.locator('.cm-line', { hasText: old }).first().click({ clickCount: 3 })
    await this.page.keyboard.insertText(`${line}\n`)
  }

  setVariable(name: string, value: string) {
    return this.replaceLine(new RegExp(`^${name}=`), `${name}=${value}`)
  }

  async save() {
    await this.noDialog()
    await this.page.keyboard.press('ControlOrMeta+S')
    await expect(this.page.getByRole('contentinfo')).toContainText('Saved')
  }
}
