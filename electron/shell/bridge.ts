import { Menu, nativeTheme, type BrowserWindow } from 'electron'
import type { Notices, Requests } from './channels'
import { pick } from './dialogs'
import { menuTemplate } from './menu'
import { mayNavigate } from './policy'

export const tell = <Name extends keyof Notices>(
  window: BrowserWindow,
  name: Name,
  ...input: Parameters<Notices[Name]>
): void => window.webContents.send(name, ...input)

/** Answers the preload script, for as long as the window shows the service's page. */
export function answerWindow(window: BrowserWindow, service: string, waitingFiles: string[]): void {
  let listed = ''
  const requests: Requests = {
    pick: (options) => pick(window, options),
    setTheme: (theme) => void (nativeTheme.themeSource = theme),
    takeFiles: () => waitingFiles.splice(0),
    setCommands(commands) {
      // Setting the menu closes one that is open.
      if (listed === JSON.stringify(commands)) return
      listed = JSON.stringify(commands)
      const template = menuTemplate(commands, process.platform, (id) => tell(window, 'command', id))
      Menu.setApplicationMenu(Menu.buildFromTemplate(template))
    },
  }
  for (const [name, answer] of Object.entries(requests)) {
    window.webContents.ipc.handle(name, ({ senderFrame }, input) => {
      if (!mayNavigate(senderFrame?.url ?? '', service)) throw new Error('Only Phasecast’s own page may ask this.')
      return answer(input)
    })
  }
}
