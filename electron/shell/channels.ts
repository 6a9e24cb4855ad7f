import type { MenuCommand, PickOptions, Shell } from '../../renderer/app/shell-api'

export type { MenuCommand, PickOptions, Shell }

/** What the window asks of the shell. */
export interface Requests {
  pick(options: PickOptions): Promise<string | undefined>
  setCommands(commands: readonly MenuCommand[]): void
  setTheme(theme: Parameters<Shell['setTheme']>[0]): void
  /** The files that the system has asked the app to open since the last call. */
  takeFiles(): string[]
}

/** What the shell tells the window. */
export interface Notices {
  command(id: string): void
  filesWaiting(): void
}
