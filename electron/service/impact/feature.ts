import { z } from 'zod'
import { call, defineFeature } from '../api'
import { planSchema } from '../runs/phase-state'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { impactOfEdit } from '.'

export const feature = defineFeature('impact', () => ({
  ofEdit: call(
    z.object({ workspace: workspaceId, plan: planSchema, overlay: z.record(absolutePath, z.string()) }),
    ({ workspace, plan, overlay }) => impactOfEdit(getWorkspace(workspace), plan, overlay),
  ),
}))

declare module '../api' {
  interface Features {
    impact: typeof feature
  }
}
