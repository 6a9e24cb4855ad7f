import type { Workspace } from '../../../electron/service/workspaces/workspace'
import { api } from '../../app/api.svelte'

class Recent {
  workspaces = $state.raw<readonly Workspace[]>([])
  /** Why each of the others cannot be opened. */
  unreadable = $state.raw<readonly string[]>([])

  async refresh(): Promise<void> {
    Object.assign(this, await api.workspaces.list())
  }
}

export const recent = new Recent()
