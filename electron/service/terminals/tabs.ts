import { randomUUID } from 'node:crypto'
import { InputError } from '../../../simulator/base/errors'
import { describeError } from '../server/describe-error'
import { Terminal } from './terminal'

export interface TabInfo {
  readonly id: string
  readonly workspace: string
  readonly title: string
  /** `run` for a real run, `shell`, `output`, or the name of the feature that opened it. */
  readonly kind: string
  /** Whether its work is still going on. */
  readonly busy: boolean
}

export interface Tab {
  readonly id: string
  readonly terminal: Terminal
  rename(title: string): void
}

const HIDE_CURSOR = '\x1b[?25l'

const tabs = new Map<string, { info: TabInfo; readonly terminal: Terminal }>()
const listeners = new Set<(workspace: string) => void>()

export function onTabsChange(listener: (workspace: string) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

const announce = (workspace: string): void => listeners.forEach((listener) => listener(workspace))

/** A terminal in the workspace's dock, for as long as `work` takes and then until the user closes it. */
export function openTab(
  about: Pick<TabInfo, 'workspace' | 'title' | 'kind'>,
  work: (tab: Tab) => Promise<unknown>,
): TabInfo {
  const id: string = randomUUID()
  const terminal = new Terminal()
  const entry = { info: { ...about, id, busy: true }, terminal }
  const change = (changed: Partial<TabInfo>): void => {
    entry.info = { ...entry.info, ...changed }
    announce(about.workspace)
  }
  tabs.set(id, entry)
  announce(about.workspace)
  void work({ id, terminal, rename: (title) => change({ title }) })
    .catch((error: unknown) => terminal.say(describeError(error)))
    .finally(() => {
      terminal.print(HIDE_CURSOR)
      change({ busy: false })
    })
  return entry.info
}

export const listTabs = (workspace: string): TabInfo[] =>
  [...tabs.values()].map(({ info }) => info).filter((info) => info.workspace === workspace)

export function terminalOf(id: string): Terminal {
  const found = tabs.get(id)
  if (!found) throw new InputError('That terminal is closed.')
  return found.terminal
}

export function closeTab(id: string): void {
  const found = tabs.get(id)
  if (!found) return
  tabs.delete(id)
  found.terminal.close()
  announce(found.info.workspace)
}

export const closeAllTabs = (): void => [...tabs.keys()].forEach(closeTab)
