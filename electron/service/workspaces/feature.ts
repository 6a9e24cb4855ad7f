import { z } from 'zod'
import { call, defineFeature } from '../api'
import { refuseIfBusy } from '../runs/proposal'
import { historyOf } from '../runs/standing'
import {
  ensureWorkspace,
  getWorkspace,
  listWorkspaces,
  onWorkspaceChange,
  removeWorkspace,
  updateWorkspace,
} from './store'
import { newWorkspaceSchema, settingsSchema, workspaceId, type Workspace } from './workspace'

export const feature = defineFeature('workspaces', (service) => {
  service.onStop(onWorkspaceChange((workspace) => service.emit('workspaces.changed', workspace)))
  return {
    list: call(z.void(), listWorkspaces),
    create: call(newWorkspaceSchema, ensureWorkspace),
    /** A full or read-only disk only keeps it from moving to the top of the list. */
    open: call(workspaceId, (id) =>
      updateWorkspace(id, (found) => (found.openedAt = new Date().toISOString())).catch(() => getWorkspace(id)),
    ),
    /** JSON has no undefined, so the settings to drop are named in `clear`. */
    update: call(
      z.object({
        id: workspaceId,
        settings: settingsSchema.partial(),
        clear: z.array(z.enum(['ansibleVersion', 'images', 'packages'])).default([]),
      }),
      ({ id, settings, clear }) =>
        updateWorkspace(id, (workspace) => {
          Object.assign(workspace, settings)
          for (const name of clear) delete workspace[name]
        }),
    ),
    remove: call(workspaceId, async (id) => {
      refuseIfBusy(await historyOf(getWorkspace(id)))
      removeWorkspace(id)
    }),
  }
})

declare module '../api' {
  interface Features {
    workspaces: typeof feature
  }
  interface Events {
    'workspaces.changed': Workspace
  }
}
