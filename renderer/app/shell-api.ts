// The shell imports these types too, so nothing here may lead to the DOM.

export interface PickOptions {
  readonly title: string
  /** `any` takes a file or a folder, and `save` a file that may not exist yet. */
  readonly kind: 'file' | 'folder' | 'any' | 'save'
  /** The folder to start in, or the file to propose. */
  readonly start: string
}

export interface CommandLabel {
  readonly id: string
  readonly title: string
  /** Where a native menu lists it. Every command is in the palette. */
  readonly menu?: 'File' | 'Recent' | 'Edit' | 'View' | 'Run' | 'Help'
  /** As in `$mod+Shift+P`, where `$mod` is Ctrl, or Command on a Mac. The first is the one shown. */
  readonly keys?: readonly string[]
}

export type MenuCommand = CommandLabel & { readonly enabled: boolean }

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
