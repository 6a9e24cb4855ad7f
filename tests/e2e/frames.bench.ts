// usage: PHASECAST_BENCH=1 PHASECAST_INSTALLERS=FOLDER npx playwright test --project browser
// Prints how long the window's frames take. Without that folder it measures on the lab installer.
import type { Page } from '@playwright/test'
import { inventoryFrom } from '../../electron/service/setup/templates'
import { LAB } from '../support/lab'
import { expect, test, type App } from './support'
import { NO_REAL_TREE, REAL_TREE } from './support/real-installer'

const TREE = NO_REAL_TREE ? LAB : REAL_TREE
const SENTENCE = '# A remark that is typed key by key, with a pause for a prediction after every few words.'

interface TraceEvent {
  name: string
  pid: number
  tid: number
  dur?: number
  tdur?: number
  args?: { name?: string }
}

/** The tasks of the window's thread. On a busy machine their processor time says more than the clock does. */
async function measure(page: Page, label: string, act: () => Promise<void>) {
  const browser = page.context().browser()!
  await browser.startTracing(page, { categories: ['toplevel'] })
  await act()
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents
  const threads = events.filter(({ args }) => args?.name === 'CrRendererMain')
  const tasks = events.filter(
    ({ name, pid, tid }) => name.endsWith('RunTask') && threads.some((main) => main.pid === pid && main.tid === tid),
  )
  const longest = (key: 'dur' | 'tdur') =>
    (tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000).toFixed(1)
  console.log(
    `${label}: longest of ${tasks.length} tasks ${longest('dur')} ms by the clock, ${longest('tdur')} ms of processor time`,
  )
}

async function type(app: App) {
  await measure(app.page, 'typing', async () => {
    // Tracing takes both cores as it starts, and nobody types in the very frame of a jump.
    await app.page.waitForTimeout(500)
    await app.editor.press('ControlOrMeta+End')
    await app.page.waitForTimeout(200)
    for (const words of SENTENCE.match(/(\S+ ?){1,4}/g)!) {
      await app.page.keyboard.type(words, { delay: 50 })
      await app.page.waitForTimeout(500)
    }
    await settle(app)
  })
}

const settle = (app: App) => expect(app.headline).toHaveText(/pass|fail|risk|tell/, { timeout: 900_000 })

async function scroll(app: App, role: 'listbox' | 'table', label: string) {
  const list = app.page.getByRole(role)
  await expect(list).toBeVisible({ timeout: 120_000 })
  await measure(app.page, label, () =>
    list.evaluate(async (element) => {
      const step = Math.max(300, element.scrollHeight / 500)
      for (let top = 0; top < element.scrollHeight; top += step) {
        element.scrollTop = top
        await new Promise(requestAnimationFrame)
      }
    }),
  )
}

for (const added of [0, 1000]) {
  test(`frames with ${9 + added} hosts`, async ({ app }) => {
    test.setTimeout(1_800_000)
    const nodes = Array.from(
      { length: added },
      (_, index) => `worker${index}.example.com openshift_node_group_name=node-config-compute\n`,
    )
    app.predicted = () => settle(app)
    await app.openInstall(TREE, app.write({ hosts: inventoryFrom('disconnected') + nodes.join('') }))
    await type(app)
    await app.show('Hosts')
    await scroll(app, 'table', 'scrolling the hosts')
    await app.show('Tasks')
    await app.page.getByLabel('Show skipped').check()
    await scroll(app, 'listbox', 'scrolling the tasks')
  })
}

test('frames while output like that of -vvv scrolls', async ({ app }) => {
  test.setTimeout(1_800_000)
  const lines = Array.from({ length: 60 }, (_, line) => `\x1b[0;32m    "key_${line}": "a value of a result",\x1b[0m\n`)
  const task = `TASK [a task] ${'*'.repeat(65)}\n${lines.join('')}\x1b[0;34m<host> ${'{"stdout": "text"} '.repeat(200)}\x1b[0m\n`
  const output = app.write({ output: task.repeat(Math.ceil(100e6 / task.length)) })
  await app.openLab()
  await app.command('New shell')
  await expect(app.page.getByRole('textbox', { name: 'Terminal input' })).toBeFocused()
  await app.page.keyboard.insertText(`cat '${output}'; echo all-"scrolled"`)
  await measure(app.page, '100 MB through the terminal', async () => {
    await app.page.keyboard.press('Enter')
    await expect(app.page.locator('.xterm-rows')).toContainText('all-scrolled', { timeout: 900_000 })
  })
})
