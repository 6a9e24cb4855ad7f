import { app, dialog, Menu, type BrowserWindow } from 'electron'
import { join } from 'node:path'
import { version } from '../../package.json'
import { dataFolder, makePrivateFolder } from '../service/store'
import { bundlesIn } from './arguments'
import { answerWindow, tell } from './bridge'
import { confirm } from './dialogs'
import { lockDown } from './lockdown'
import { placementDocument } from './placement'
import { forkService, type ServiceProcess } from './service-process'
import { createWindow } from './window'

let shown: { readonly service: ServiceProcess; readonly window: BrowserWindow } | undefined
let placementSaved: Promise<unknown> | undefined
const waitingFiles = bundlesIn(process.argv, process.cwd())

function giveUp(error: unknown): void {
  // Electron's own errors quote the address that failed to load.
  const reason = String(error instanceof Error ? error.message : error).replace(/http:\S+/g, 'its page')
  console.error(`Phasecast cannot start. ${reason}`)
  dialog.showErrorBox('Phasecast cannot start', reason)
  app.exit(1)
}

function rememberPlacement(window: BrowserWindow): void {
  const placement = { bounds: window.getNormalBounds(), maximized: window.isMaximized() }
  placementSaved = placementDocument()
    .update((stored) => Object.assign(stored, placement))
    .catch(console.error)
}

async function offerRestart(window: BrowserWindow, what: string, restart: () => unknown): Promise<void> {
  const detail = 'Your workspaces and unsaved text are kept.'
  if (await confirm(window, { message: `Phasecast’s ${what} has stopped`, detail, yes: 'Restart', no: 'Quit' })) {
    await restart()
  } else window.destroy()
}

/** Starts a service and a window on it, in place of any earlier pair. */
async function open(): Promise<void> {
  const earlier = shown
  const service = await forkService()
  const window = createWindow(placementDocument().read())
  shown = { service, window }
  earlier?.window.destroy()
  answerWindow(window, service.url, waitingFiles)
  window.on('close', () => rememberPlacement(window))
  window.webContents.on('render-process-gone', () => void offerRestart(window, 'window', () => window.reload()))
  void service.died.then(() => offerRestart(window, 'service', open)).catch(giveUp)
  await window.loadURL(service.url).catch((error) => window.isDestroyed() || giveUp(error))
}

function bringForward(files: readonly string[]): void {
  waitingFiles.push(...files)
  if (!shown || shown.window.isDestroyed()) return
  if (shown.window.isMinimized()) shown.window.restore()
  shown.window.focus()
  tell(shown.window, 'filesWaiting')
}

function start(): void {
  lockDown(() => shown?.service.url ?? '')
  // The window sends its own. Electron's default one links to the web.
  Menu.setApplicationMenu(null)
  app.setAboutPanelOptions({ applicationName: 'Phasecast', applicationVersion: version })
  app.on('second-instance', (_, argv, folder) => bringForward(bundlesIn(argv, folder)))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    bringForward([path])
  })
  app.on('window-all-closed', () => app.quit())
  app.on('will-quit', (event) => {
    event.preventDefault()
    void Promise.allSettled([shown?.service.stop(), placementSaved]).then(() => app.exit(0))
  })
  app.whenReady().then(open).catch(giveUp)
}

app.setName('Phasecast')
// The lock lives here too, so there is one instance for each data folder.
app.setPath('userData', makePrivateFolder(join(dataFolder(), 'chromium')))
if (app.requestSingleInstanceLock()) start()
else app.exit(0)
