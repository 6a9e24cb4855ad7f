import type { TabInfo } from '../../../../electron/service/terminals'
import { api, onEvent } from '../../../app/api.svelte'
import { layout } from '../../../app/layout.svelte'
import { workspace } from '../../../app/workspace.svelte'

export const TERMINAL_PANEL = 'terminal'

class Terminals {
  tabs = $state.raw<readonly TabInfo[]>([])
  #chosen = $state<string>()
  readonly selected = $derived(this.tabs.find(({ id }) => id === this.#chosen) ?? this.tabs.at(-1))
  /** The tab in which a run is going on. */
  readonly run = $derived(this.tabs.find(({ kind, busy }) => kind === 'run' && busy))

  /** Brings a tab to the front. */
  show(id: string): void {
    this.#chosen = id
    layout.showPanel(TERMINAL_PANEL)
  }

  async openShell(): Promise<void> {
    this.show((await api.terminals.openShell(workspace.id)).id)
  }

  /** For as long as a workspace is open. Gives the way to stop. */
  follow(id: string): () => void {
    const load = async (): Promise<void> => {
      const tabs = await api.terminals.list(id)
      if (id === workspace.id) this.tabs = tabs
    }
    this.tabs = []
    void load()
    const stoppers = [
      onEvent('reconnected', load),
      onEvent('terminals.changed', ({ workspace, tabs }) => workspace === id && (this.tabs = tabs)),
    ]
    return () => stoppers.forEach((stop) => stop())
  }
}

export const terminals = new Terminals()
