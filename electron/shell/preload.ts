import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Notices, Requests, Shell } from './channels'

const ask = <Name extends keyof Requests>(
  name: Name,
  ...input: Parameters<Requests[Name]>
): Promise<Awaited<ReturnType<Requests[Name]>>> => ipcRenderer.invoke(name, ...input)

/** Electron's event stays on this side, because it leads to the whole of IPC. */
const hear = <Name extends keyof Notices>(name: Name, listener: (...input: Parameters<Notices[Name]>) => void): void =>
  void ipcRenderer.on(name, (_, ...input) => listener(...(input as Parameters<Notices[Name]>)))

const shell: Shell = {
  pick: (options) => ask('pick', options),
  // Before Electron 29 there is no webUtils, and a File has its path.
  pathOf: (dropped) => (webUtils ? webUtils.getPathForFile(dropped) : (dropped as { path?: string }).path) || undefined,
  setCommands: (commands) => void ask('setCommands', commands),
  setTheme: (theme) => void ask('setTheme', theme),
  onCommand: (listener) => hear('command', listener),
  onOpenFile(listener) {
    const take = (): void => void ask('takeFiles').then((paths) => paths.forEach((path) => listener(path)))
    hear('filesWaiting', take)
    take()
  },
}

contextBridge.exposeInMainWorld('phasecastShell', shell)
