/// <reference types="electron-vite/node" />
import { BrowserWindow, Menu, nativeTheme, screen } from 'electron'
import { join } from 'node:path'
import icon from './icon.png?asset'
import { confirm } from './dialogs'
import { contextTemplate } from './menu'
import { fitInto, type Placement } from './placement'

const FLUSH_MILLISECONDS = 500

/** A browser asks when a page objects to being closed. Electron would just leave the window open. */
function closeOnceFlushed(window: BrowserWindow): void {
  let objectedAt = 0
  window.webContents.on('will-prevent-unload', async () => {
    const again = Date.now() - objectedAt < 4 * FLUSH_MILLISECONDS
    objectedAt = Date.now()
    if (!again) return void setTimeout(() => window.isDestroyed() || window.close(), FLUSH_MILLISECONDS)
    const detail = 'Your last changes have not been stored yet, and would be lost.'
    if (await confirm(window, { message: 'Close Phasecast?', detail, yes: 'Close', no: 'Keep open' })) window.destroy()
  })
}

/** Shows once its first page is painted. */
export function createWindow({ bounds, maximized }: Placement): BrowserWindow {
  const { workArea } = bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()
  const window = new BrowserWindow({
    ...fitInto(workArea, bounds),
    minWidth: 900,
    minHeight: 560,
    show: false,
    title: 'Phasecast',
    icon,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: {
      preload: join(__dirname, '../preload/index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      // Held in memory, so that no cache or history keeps the address with its token.
      partition: 'phasecast',
    },
  })
  window.once('ready-to-show', () => {
    if (maximized) window.maximize()
    window.show()
  })
  window.webContents.on('context-menu', (_, clicked) => {
    const template = contextTemplate(clicked)
    if (template.length > 0) Menu.buildFromTemplate(template).popup({ window })
  })
  closeOnceFlushed(window)
  return window
}
