import type { Command } from './commands'

export interface PickOptions {
  readonly title: string
  /** `any` takes a file or a folder, and `save` a file that may not exist yet. */
  readonly kind: 'file' | 'folder' | 'any' | 'save'
  /** Where to start. For `save` it may be a bare file name. */
  readonly start?: string
}

export type MenuCommand = Pick<Command, 'id' | 'title' | 'menu' | 'keys'> & { readonly enabled: boolean }

/** What the Electron shell's preload script offers as `window.phasecastShell`. A browser has none of it. */
export interface Shell {
  /** Undefined where the user cancels. */
  pick(options: PickOptions): Promise<string | undefined>
  /** Undefined for a file that is not on disk. */
  pathOf(dropped: File): string | undefined
  /** A file that the system asks the app to open, as by a double click on a bundle. */
  onOpenFile(listener: (path: string) => void): void
  /** Called whenever the list changes. The window handles the keys itself, so a menu only shows them. */
  setCommands(commands: readonly MenuCommand[]): void
  onCommand(listener: (id: string) => void): void
  setTheme(theme: 'system' | 'light' | 'dark'): void
}

export const shell = (window as { phasecastShell?: Shell }).phasecastShell
