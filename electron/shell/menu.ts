import type { MenuItemConstructorOptions as Item } from 'electron'
import type { MenuCommand } from './channels'

const LINE: Item = { type: 'separator' }
const KEY_NAMES: Readonly<Record<string, string>> = { $mod: 'CommandOrControl', Backquote: '`' }

/** From the window's spelling of a shortcut to Electron's. */
export const accelerator = (keys: string): string =>
  keys
    .split('+')
    .map((key) => KEY_NAMES[key] ?? key.replace(/^(?:Key|Digit|Arrow)(?=.)/, ''))
    .join('+')

const roles = (...names: NonNullable<Item['role']>[]): Item[] => names.map((role) => ({ role }))

const sections = (...groups: Item[][]): Item[] =>
  groups.filter((group) => group.length > 0).flatMap((group, index) => (index === 0 ? group : [LINE, ...group]))

/** The window's commands, among the items that the system supplies. */
export function menuTemplate(
  commands: readonly MenuCommand[],
  platform: NodeJS.Platform,
  run: (id: string) => void,
): Item[] {
  const own = (name: MenuCommand['menu']): Item[] =>
    commands
      .filter(({ menu }) => menu === name)
      .map(({ id, title, keys, enabled }) => ({
        id,
        // A single ampersand would mark the item's access key.
        label: title.replaceAll('&', '&&'),
        enabled,
        accelerator: keys?.[0] && accelerator(keys[0]),
        registerAccelerator: false,
        click: () => run(id),
      }))
  const onMac = (...items: Item[]): Item[] => (platform === 'darwin' ? items : [])
  const elsewhere = (...items: Item[]): Item[] => (platform === 'darwin' ? [] : items)
  const recent: Item = { label: 'Open recent', enabled: own('Recent').length > 0, submenu: own('Recent') }
  const zoom = roles('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen')
  const clipboard = roles('cut', 'copy', 'paste', 'selectAll')
  return [
    ...onMac({ role: 'appMenu' }),
    { label: '&File', submenu: sections(own('File'), [recent], onMac({ role: 'close' }), elsewhere({ role: 'quit' })) },
    { label: '&Edit', submenu: sections(roles('undo', 'redo'), clipboard, own('Edit')) },
    { label: '&View', submenu: sections(own('View'), zoom) },
    { label: '&Run', submenu: own('Run') },
    ...onMac({ role: 'windowMenu' }),
    { label: '&Help', role: 'help', submenu: sections(own('Help'), elsewhere({ role: 'about' })) },
  ]
}

/** For a right click. Empty where there is nothing to offer. */
export function contextTemplate({ isEditable, selectionText }: { isEditable: boolean; selectionText: string }): Item[] {
  if (isEditable) return roles('cut', 'copy', 'paste', 'selectAll')
  return selectionText ? roles('copy') : []
}
