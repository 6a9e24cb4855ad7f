import { dialog, type BrowserWindow } from 'electron'
import { resolve } from 'node:path'
import { toSimulatorPath } from '../service/disk-files'
import type { PickOptions } from './channels'

type Wanted = ('openFile' | 'openDirectory')[]

/** Only on macOS can one dialog take either. Elsewhere it would take folders alone. */
async function fileOrFolder(window: BrowserWindow, title: string): Promise<Wanted | undefined> {
  if (process.platform === 'darwin') return ['openFile', 'openDirectory']
  const buttons = ['A file…', 'A folder…', 'Cancel']
  const question = { title, message: 'Is it a file or a folder?', buttons, cancelId: 2, noLink: true }
  const { response } = await dialog.showMessageBox(window, question)
  return ([['openFile'], ['openDirectory']] satisfies Wanted[])[response]
}

async function askPath(window: BrowserWindow, { title, kind, start }: PickOptions): Promise<string | undefined> {
  const options = { title, message: title, defaultPath: resolve(start) }
  if (kind === 'save') {
    const properties = ['createDirectory' as const, 'showOverwriteConfirmation' as const]
    return (await dialog.showSaveDialog(window, { ...options, properties })).filePath
  }
  const properties: Wanted | undefined =
    kind === 'any' ? await fileOrFolder(window, title) : [kind === 'file' ? 'openFile' : 'openDirectory']
  // On macOS the dialog has no New Folder button unless it is asked for, and exports want a new folder.
  return (
    properties &&
    (await dialog.showOpenDialog(window, { ...options, properties: [...properties, 'createDirectory'] })).filePaths[0]
  )
}

export async function pick(window: BrowserWindow, options: PickOptions): Promise<string | undefined> {
  const path = await askPath(window, options)
  return path ? toSimulatorPath(path) : undefined
}

/** Whether the user chose `yes`. Escape is `no`. */
export async function confirm(
  window: BrowserWindow,
  { message, detail, yes, no }: Record<'message' | 'detail' | 'yes' | 'no', string>,
): Promise<boolean> {
  const question = { type: 'warning' as const, message, detail, buttons: [yes, no], cancelId: 1, noLink: true }
  return (await dialog.showMessageBox(window, question)).response === 0
}
