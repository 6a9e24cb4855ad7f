import { matchKeyBindingPress, parseKeybinding } from 'tinykeys'
import { dialogs } from './dialogs.svelte'
import { features } from './features'
import type { CommandLabel } from './shell-api'
import { workspace } from './workspace.svelte'

export interface Command extends CommandLabel {
  /** Whether it also works with no workspace open. */
  readonly anywhere?: boolean
  enabled?(): boolean
  run(): unknown
}

export const allCommands = (): Command[] =>
  features.flatMap(({ commands = [] }) => (typeof commands === 'function' ? commands() : commands))

export const isEnabled = (command: Command): boolean =>
  (command.anywhere || workspace.isOpen) && (command.enabled?.() ?? true)

export function runCommand(id: string): void {
  const command = allCommands().find((candidate) => candidate.id === id)
  if (command && isEnabled(command)) void command.run()
}

const IS_MAC = navigator.platform.startsWith('Mac')

export function keyLabel(binding: string): string {
  const keys = binding.replace('Backquote', '`')
  return IS_MAC
    ? keys.replace('$mod+', '⌘').replace('Shift+', '⇧').replace('Alt+', '⌥').replace('Control+', '⌃')
    : keys.replace(/\$mod|Control/, 'Ctrl')
}

/** Ctrl and a letter means something to the program in a terminal. */
const belongsToTerminal = (event: KeyboardEvent): boolean =>
  event.ctrlKey && /^[a-z]$/.test(event.key) && (event.target as Element).closest('.xterm') !== null

export function handleShortcut(event: KeyboardEvent): void {
  const mayBeShortcut = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key)
  if (!mayBeShortcut || dialogs.open.length > 0 || belongsToTerminal(event)) return
  const command = allCommands().find(({ keys = [] }) =>
    keys.some((binding) => matchKeyBindingPress(event, parseKeybinding(binding)[0]!)),
  )
  if (!command) return
  event.preventDefault()
  event.stopPropagation()
  runCommand(command.id)
}
