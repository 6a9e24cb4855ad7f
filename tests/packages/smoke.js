// usage: node smoke.js PROGRAM HOME
// Uses the packaged app as a newcomer would, and prints what it shows.
import { chromium, expect } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'

const [program, HOME] = process.argv.slice(2)
const { DISPLAY, XAUTHORITY } = process.env
// In its namespace this process is root, for whom Chromium has no sandbox.
const app = spawn(program, ['--no-sandbox', '--disable-gpu', '--remote-debugging-port=0'], {
  env: { HOME, DISPLAY, XAUTHORITY, PATH: HOME, SHELL: '/bin/sh' },
})
process.on('exit', () => app.kill('SIGKILL'))
const address = await new Promise((resolve) =>
  createInterface(app.stderr).on('line', (line) => {
    console.error(line)
    if (line.startsWith('DevTools listening')) resolve(line.split(' ').at(-1))
  }),
)
const [context] = (await chromium.connectOverCDP(address, { noDefaults: true })).contexts()
const page = context.pages()[0] ?? (await context.waitForEvent('page'))
page.on('dialog', () => undefined)

async function sees(text) {
  await expect(page.getByText(text).first()).toBeVisible({ timeout: 60_000 })
  console.log(text)
}

await page.getByRole('button', { name: 'Try the lab' }).click()
await sees('The install should pass')
await page.locator('.cm-line', { hasText: 'registry_storage_kind' }).click({ clickCount: 3 })
await page.keyboard.insertText('openshift_hosted_registry_storage_kind=nfs\n')
await sees('Hosted Install will fail')

await page.keyboard.press('Control+Shift+Backquote')
await page.locator('.xterm').click()
await page.keyboard.type('has() { command -v $1 || echo no $1; }; echo $(has node), $(has python3)\n')
await sees('no node, no python3')

app.kill()
console.log('exit', ...(await once(app, 'exit')).slice(0, 1))
