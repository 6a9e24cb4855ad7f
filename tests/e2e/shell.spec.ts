import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { LAB } from '../support/lab'
import { expect, test, type App } from './support'
import { electronCommand, shellOf } from './support/electron'

const menuItem = (app: App, id: string) =>
  shellOf(app.page).evaluate(({ Menu }, id) => {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id)
    return item && { label: item.label, enabled: item.enabled }
  }, id)

async function clickMenu(app: App, id: string) {
  await expect.poll(() => menuItem(app, id)).toMatchObject({ enabled: true })
  await shellOf(app.page).evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id)
}

const bounds = (app: App) =>
  shellOf(app.page).evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())

function readOrEmpty(path: string) {
  try {
    return readFileSync(path, 'latin1')
  } catch {
    return ''
  }
}

test('menus and dialogs drive the window, which reopens where it was', async ({ app }) => {
  await expect.poll(() => menuItem(app, 'workspace.settings')).toMatchObject({ enabled: false })
  await shellOf(app.page).evaluate(({ dialog }, folder) => {
    dialog.showMessageBox = async (_, { buttons }) => ({ response: buttons.indexOf('A folder…') })
    dialog.showOpenDialog = async (_, { properties }) => ({
      filePaths: properties.includes('openDirectory') ? [folder] : [],
    })
  }, LAB)
  await clickMenu(app, 'workspace.new')
  await app.page.getByRole('button', { name: 'Browse…' }).first().click()
  await expect(app.page.getByText('Found release 3.11')).toBeVisible()
  await app.dismiss()

  await clickMenu(app, 'workspace.lab')
  await app.predicted()
  await clickMenu(app, 'theme.dark')
  await expect.poll(() => shellOf(app.page).evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark')
  await clickMenu(app, 'workspace.close')
  await expect.poll(() => menuItem(app, 'workspace.open.lab')).toEqual({ label: 'Open Lab cluster', enabled: true })

  const moved = { x: 40, y: 60, width: 1100, height: 700 }
  await shellOf(app.page).evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), moved)
  await expect.poll(() => bounds(app)).toEqual(moved)
  await app.restart()
  expect(await bounds(app)).toEqual(moved)
})

test('a file dialog starts at home, then where the last choice was, or at the path that was typed', async ({ app }) => {
  const shell = shellOf(app.page)
  await shell.evaluate(({ dialog }, folder) => {
    const answers = [[folder], [], []]
    globalThis.starts = []
    dialog.showMessageBox = async () => ({ response: 1 })
    dialog.showOpenDialog = async (_, { defaultPath }) => ({
      filePaths: answers[globalThis.starts.push(defaultPath) - 1],
    })
  }, LAB)
  const starts = () => shell.evaluate(() => globalThis.starts)
  const browse = app.page.getByRole('button', { name: 'Browse…' })
  await clickMenu(app, 'workspace.new')
  await browse.last().click()
  await expect(app.page.getByLabel('Inventory', { exact: true })).toHaveValue(LAB)
  await app.page.getByLabel('Inventory', { exact: true }).fill('')
  await browse.last().click()
  await expect.poll(starts).toHaveLength(2)
  await app.page.getByLabel('Inventory', { exact: true }).fill('"~/my site/hosts"')
  await browse.last().click()
  await expect.poll(starts).toEqual([homedir(), dirname(LAB), join(homedir(), 'my site/hosts')])
})

test('the page has no Node, goes nowhere else, and its token is kept nowhere', async ({ app }) => {
  let visits = 0
  const other = createServer((_, response) => response.end(String(++visits))).listen(0, '127.0.0.1')
  await once(other, 'listening')
  const elsewhere = `http://127.0.0.1:${(other.address() as AddressInfo).port}/`
  const home = app.page.url()
  await app.openLab()

  const seen = await app.page.evaluate(async (url) => {
    const found = { node: 'require' in window || 'process' in window, opened: window.open(url) }
    const notifications = await Notification.requestPermission()
    location.href = url
    return { ...found, notifications }
  }, elsewhere)
  expect(seen).toEqual({ node: false, opened: null, notifications: 'denied' })
  const fromShell = await shellOf(app.page).evaluate(async ({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    const fetched = await webContents.session.fetch(url).catch((error) => error.message)
    return { fetched, dictionaries: webContents.session.getSpellCheckerLanguages(), url: webContents.getURL() }
  }, elsewhere)
  expect(fromShell).toEqual({ fetched: expect.stringContaining('BLOCKED_BY_CLIENT'), dictionaries: [], url: home })
  other.close()
  expect(visits).toBe(0)

  const token = new URL(home).pathname.replaceAll('/', '')
  const pids = await shellOf(app.page).evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid))
  const commandLines = pids.map((pid) => readOrEmpty(`/proc/${pid}/cmdline`))
  await app.stop()
  const stored = readdirSync(app.home, { recursive: true, encoding: 'utf8' })
  expect(commandLines.filter((line) => line.includes(token))).toEqual([])
  expect(stored.filter((path) => readOrEmpty(join(app.home, path)).includes(token))).toEqual([])
})

test('a service that dies is started again, on the same workspace', async ({ app }) => {
  await app.openLab()
  const shell = shellOf(app.page)
  const reopened = shell.waitForEvent('window')
  await shell.evaluate(({ app, dialog }) => {
    dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false })
    process.kill(app.getAppMetrics().find(({ name }) => name === 'Phasecast service')!.pid, 'SIGKILL')
  })
  await expect((await reopened).getByRole('heading', { name: 'The install should pass' })).toBeVisible()
})

test('a second start hands its bundle to the first, and ends', async ({ app }) => {
  const { executablePath, args, env } = await electronCommand({ ...process.env, PHASECAST_HOME: app.home })
  const second = spawn(executablePath, [...args, 'bundle-v1.phasecast'], {
    env,
    cwd: join(import.meta.dirname, '../samples'),
  })
  expect(await once(second, 'exit')).toEqual([0, null])
  await expect(app.page).toHaveTitle(/Sample site/)
})
