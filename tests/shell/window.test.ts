import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { bundlesIn } from '../../electron/shell/arguments'
import { accelerator, contextTemplate, menuTemplate } from '../../electron/shell/menu'
import { fitInto } from '../../electron/shell/placement'

const LAPTOP = { x: 0, y: 28, width: 1366, height: 740 }

test('a first window fills a small screen, and is centred on a large one', () => {
  expect(fitInto(LAPTOP)).toEqual(LAPTOP)
  expect(fitInto({ x: 0, y: 0, width: 1920, height: 1080 })).toEqual({ x: 240, y: 90, width: 1440, height: 900 })
})

test('a window that was on a projector comes back onto the laptop', () => {
  expect(fitInto(LAPTOP, { x: 2000, y: -50, width: 1000, height: 900 })).toEqual({ ...LAPTOP, x: 366, width: 1000 })
})

test('shortcuts are spelled as Electron spells them', () => {
  const spelled = ['$mod+Shift+P', '$mod+,', 'Control+Shift+Backquote', 'Alt+ArrowUp', 'F8'].map(accelerator)
  expect(spelled).toEqual(['CommandOrControl+Shift+P', 'CommandOrControl+,', 'Control+Shift+`', 'Alt+Up', 'F8'])
})

test('a menu shows a name as it is written, and leaves the keys to the window', () => {
  const recent = { id: 'open', title: 'Open R&D', menu: 'Recent', keys: ['$mod+1'], enabled: false }
  const [file] = menuTemplate([recent], 'linux', () => undefined)
  expect(file.submenu).toMatchObject([
    { label: 'Open recent', submenu: [{ label: 'Open R&&D', enabled: false, registerAccelerator: false }] },
    { type: 'separator' },
    { role: 'quit' },
  ])
})

test('a Mac gets its app menu and its Window menu', () => {
  const names = menuTemplate([], 'darwin', () => undefined).map(({ label, role }) => label ?? role)
  expect(names).toEqual(['appMenu', '&File', '&Edit', '&View', '&Run', 'windowMenu', '&Help'])
})

test('a right click offers to copy only where there is something to copy', () => {
  expect(contextTemplate({ isEditable: false, selectionText: '' })).toEqual([])
  expect(contextTemplate({ isEditable: false, selectionText: 'etcd' })).toEqual([{ role: 'copy' }])
})

test('bundles on a command line are found from the folder that it was typed in', () => {
  const argv = ['phasecast', '--log-file=a.phasecast', 'dist/main/index.cjs', 'site one.phasecast']
  expect(bundlesIn(argv, '/home/me')).toEqual([resolve('/home/me/site one.phasecast')])
})
