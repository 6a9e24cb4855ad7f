import FlaskConical from '@lucide/svelte/icons/flask-conical'
import FolderOpen from '@lucide/svelte/icons/folder-open'
import { api } from '../../app/api.svelte'
import { choose, pickPath } from '../../app/ask'
import type { Command } from '../../app/commands'
import { showDialog } from '../../app/dialogs.svelte'
import { addRecording } from '../../app/drop'
import type { WindowFeature } from '../../app/features'
import { layout } from '../../app/layout.svelte'
import { workspace } from '../../app/workspace.svelte'
import LabHint from './LabHint.svelte'
import NewWorkspace from './NewWorkspace.svelte'
import { recent } from './recent.svelte'
import Settings from './Settings.svelte'

async function openLab(): Promise<void> {
  const { id } = await api.setup.lab()
  layout.showView('editor')
  await workspace.open(id)
}

const openInstall = (): Promise<void> => showDialog(NewWorkspace, {})

async function switchWorkspace(): Promise<void> {
  await recent.refresh()
  const others = recent.workspaces.filter(({ id }) => id !== workspace.id)
  await choose('Switch workspace', [
    ...others.map(({ id, name, inventories }) => ({
      title: name,
      detail: inventories[0],
      run: () => workspace.open(id),
    })),
    { title: 'Open my install…', run: openInstall },
    { title: 'Back to the first screen', run: () => workspace.close() },
  ])
}

async function pickRecording(): Promise<void> {
  const path = await pickPath({ title: 'Add a recording or log', kind: 'file' })
  if (path) await addRecording(path)
}

const COMMANDS: Command[] = [
  { id: 'workspace.new', title: 'Open my install…', menu: 'File', keys: ['$mod+O'], anywhere: true, run: openInstall },
  { id: 'workspace.lab', title: 'Open the lab', menu: 'File', anywhere: true, run: openLab },
  { id: 'workspace.switch', title: 'Switch workspace…', menu: 'File', keys: ['$mod+Shift+O'], run: switchWorkspace },
  { id: 'workspace.recording', title: 'Add a recording or log…', menu: 'File', run: pickRecording },
  {
    id: 'workspace.settings',
    title: 'Workspace settings…',
    menu: 'File',
    keys: ['$mod+,'],
    run: () => showDialog(Settings, {}),
  },
  { id: 'workspace.close', title: 'Close workspace', menu: 'File', run: () => workspace.close() },
]

const RECENT_IN_MENU = 10

export const feature: WindowFeature = {
  entries: [
    {
      order: 10,
      title: 'Try the lab',
      description: 'A small pretend cluster to break and mend. It needs no hosts and no set-up.',
      icon: FlaskConical,
      run: openLab,
    },
    {
      order: 20,
      title: 'Open my install',
      description: 'Your own playbooks, with your inventory or a new one from a template.',
      icon: FolderOpen,
      run: openInstall,
    },
  ],
  slots: { 'explanation-bottom': [{ order: 90, component: LabHint, when: () => workspace.current.origin === 'lab' }] },
  commands: () => [
    ...COMMANDS,
    ...recent.workspaces.slice(0, RECENT_IN_MENU).map(({ id, name }): Command => ({
      id: `workspace.open.${id}`,
      title: `Open ${name}`,
      menu: 'Recent',
      anywhere: true,
      enabled: () => !workspace.isOpen || id !== workspace.id,
      run: () => workspace.open(id),
    })),
  ],
  open: () => void recent.refresh(),
}
