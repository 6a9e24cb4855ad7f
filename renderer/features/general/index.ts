import { choose } from '../../app/ask'
import { allCommands, isEnabled, keyLabel, type Command } from '../../app/commands'
import { showDialog } from '../../app/dialogs.svelte'
import { contributed, type WindowFeature } from '../../app/features'
import { layout, theme } from '../../app/layout.svelte'
import { prediction } from '../../app/prediction.svelte'
import { workspace } from '../../app/workspace.svelte'
import { focusNextRegion } from './regions'
import Shortcuts from './Shortcuts.svelte'

const showPalette = (): Promise<void> =>
  choose(
    'Type a command',
    allCommands()
      .filter((command) => command.id !== 'palette' && isEnabled(command))
      .map(({ title, keys, run }) => ({ title, keys: keys?.[0] && keyLabel(keys[0]), run }))
      .sort((a, b) => a.title.localeCompare(b.title)),
  )

let lastPanel: string | undefined

function togglePanel(): void {
  const { panel } = layout
  layout.showPanel(panel ? null : (lastPanel ?? contributed((feature) => feature.panels)[0]?.id ?? null))
  lastPanel = panel ?? lastPanel
}

const viewCommands = (): Command[] =>
  (workspace.isOpen ? contributed((feature) => feature.views) : []).map(({ id, title }, index) => ({
    id: `view.${id}`,
    title: `Show ${title}`,
    menu: 'View',
    keys: index < 9 ? [`$mod+${index + 1}`] : undefined,
    run: () => layout.showView(id),
  }))

const THEMES = (['system', 'light', 'dark'] as const).map((name): Command => ({
  id: `theme.${name}`,
  title: `Use the ${name} theme`,
  menu: 'View',
  anywhere: true,
  run: () => (theme.value = name),
}))

const COMMANDS: Command[] = [
  {
    id: 'palette',
    title: 'Commands…',
    menu: 'View',
    keys: ['$mod+K', '$mod+Shift+P', 'F1'],
    anywhere: true,
    run: showPalette,
  },
  { id: 'view.panel', title: 'Show or hide the panel', menu: 'View', keys: ['$mod+J', 'Control+`'], run: togglePanel },
  { id: 'focus.next', title: 'Focus the next part of the window', keys: ['F6'], run: () => focusNextRegion(1) },
  {
    id: 'focus.previous',
    title: 'Focus the previous part of the window',
    keys: ['Shift+F6'],
    run: () => focusNextRegion(-1),
  },
  {
    id: 'prediction.again',
    title: 'Predict again',
    menu: 'Run',
    keys: ['$mod+Shift+E'],
    run: () => prediction.refresh(),
  },
  {
    id: 'prediction.stop',
    title: 'Stop predicting',
    menu: 'Run',
    enabled: () => prediction.state === 'working',
    run: () => prediction.stop(),
  },
  {
    id: 'help.shortcuts',
    title: 'Keyboard shortcuts',
    menu: 'Help',
    anywhere: true,
    run: () => showDialog(Shortcuts, {}),
  },
]

export const feature: WindowFeature = { commands: () => [...viewCommands(), ...COMMANDS, ...THEMES] }
