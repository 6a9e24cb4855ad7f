import { redo, undo } from '@codemirror/commands'
import { nextDiagnostic, previousDiagnostic } from '@codemirror/lint'
import { gotoLine, openSearchPanel } from '@codemirror/search'
import type { Command as EditorCommand } from '@codemirror/view'
import { askText, choose } from '../../app/ask'
import type { Command } from '../../app/commands'
import type { WindowFeature } from '../../app/features'
import { editor } from '../../editor/editor.svelte'
import { revert } from '../../editor/session'
import EditorStatus from './EditorStatus.svelte'
import EditorView from './EditorView.svelte'
import { markExtension } from './mark-extension'

async function newVarsFile(): Promise<void> {
  const field = { label: 'File', value: 'group_vars/OSEv3.yml' }
  const text = 'Name it after a group in group_vars, or after a host in host_vars. It is made when you save it.'
  const name = (await askText({ title: 'New vars file', text, action: 'Open', field }))?.trim().replaceAll('\\', '/')
  if (!name) return
  if (!/^(group|host)_vars(\/[^./][^/]*)+$/.test(name))
    throw new Error('The name must start with group_vars/ or host_vars/.')
  await editor.show(`${editor.folders[0]}/${name}`)
}

const goToFile = (): Promise<void> =>
  choose('Go to a file of the inventory', [
    ...editor.paths.map((path) => ({ title: editor.label(path), run: () => editor.show(path) })),
    { title: 'New vars file…', run: newVarsFile },
  ])

const inEditor = (command: EditorCommand): Pick<Command, 'enabled' | 'run'> => ({
  enabled: () => editor.active !== undefined,
  async run() {
    await editor.show(editor.active!.path)
    command(editor.active!.view)
  },
})

export const feature: WindowFeature = {
  views: [{ id: 'editor', title: 'Inventory', order: 10, component: EditorView }],
  slots: { 'status-bar': [{ order: 90, component: EditorStatus }] },
  editorExtension: () => markExtension,
  commands: [
    { id: 'file.save', title: 'Save', menu: 'File', keys: ['$mod+S'], run: () => editor.saveAll() },
    { id: 'file.go', title: 'Go to file…', menu: 'File', keys: ['$mod+P'], run: goToFile },
    { id: 'file.new', title: 'New vars file…', menu: 'File', run: newVarsFile },
    {
      id: 'file.revert',
      title: 'Revert to the saved file',
      menu: 'File',
      enabled: () => editor.active?.dirty ?? false,
      run: () => revert(editor.active!),
    },
    { id: 'edit.undo', title: 'Undo in the inventory', ...inEditor(undo) },
    { id: 'edit.redo', title: 'Redo in the inventory', ...inEditor(redo) },
    { id: 'edit.find', title: 'Find and replace', menu: 'Edit', keys: ['$mod+Shift+F'], ...inEditor(openSearchPanel) },
    { id: 'edit.line', title: 'Go to line…', menu: 'Edit', keys: ['$mod+L'], ...inEditor(gotoLine) },
    {
      id: 'edit.next-problem',
      title: 'Go to the next problem',
      menu: 'Edit',
      keys: ['F8'],
      ...inEditor(nextDiagnostic),
    },
    {
      id: 'edit.previous-problem',
      title: 'Go to the previous problem',
      menu: 'Edit',
      keys: ['Shift+F8'],
      ...inEditor(previousDiagnostic),
    },
  ],
}
