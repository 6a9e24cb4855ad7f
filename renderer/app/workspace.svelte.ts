import { flushSync } from 'svelte'
import type { Settings, Workspace } from '../../electron/service/workspaces/workspace'
import { api, onEvent } from './api.svelte'
import { preference } from './preferences.svelte'

const last = preference<string | null>('workspace', null)

class OpenWorkspace {
  /** Stays set after closing, for components that are on their way out. */
  #current = $state.raw<Workspace>()
  isOpen = $state(false)
  /** Changes only when another workspace opens, so an effect that reads it does not run for each setting. */
  readonly id = $derived(this.#current?.id ?? '')
  #beforeClose: (() => unknown)[] = []

  constructor() {
    onEvent('workspaces.changed', (changed) => {
      if (changed.id === this.id) this.#current = changed
    })
  }

  /** For use inside an open workspace only. */
  get current(): Workspace {
    if (!this.#current) throw new Error('No workspace is open.')
    return this.#current
  }

  async open(id: string): Promise<void> {
    const opened = await api.workspaces.open(id)
    await this.close()
    this.#current = opened
    this.isOpen = true
    last.value = id
    flushSync()
  }

  async close(): Promise<void> {
    if (!this.isOpen) return
    await Promise.all(this.#beforeClose.map((listener) => listener()))
    this.isOpen = false
    last.value = null
    flushSync()
  }

  /** A listener that throws keeps the workspace open. */
  beforeClose(listener: () => unknown): void {
    this.#beforeClose.push(listener)
  }

  /** A setting that is given as undefined is dropped. */
  async update(settings: Partial<Settings>): Promise<void> {
    const clear = (['ansibleVersion', 'images', 'packages'] as const).filter((key) => key in settings && !settings[key])
    await api.workspaces.update({ id: this.id, settings, clear })
  }
}

export const workspace = new OpenWorkspace()

export async function reopenLastWorkspace(): Promise<void> {
  const { workspaces } = await api.workspaces.list()
  const found = workspaces.find(({ id }) => id === last.value)
  if (found) await workspace.open(found.id)
}
