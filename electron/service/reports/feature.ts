import { z } from 'zod'
import { FORMATS } from '../../cli/format'
import { call, defineFeature } from '../api'
import { Simulator } from '../simulator'
import { writeAtomically } from '../store'
import { absolutePath, getWorkspace, inventoryFolders, requestFor, workspaceId } from '../workspaces'

const reportSchema = z.object({
  workspace: workspaceId,
  overlay: z.record(absolutePath, z.string()),
  format: z.enum(['html', 'sarif']),
  path: absolutePath,
})

export const feature = defineFeature('reports', () => ({
  /** With a simulator of its own, so that an edit made meanwhile cannot get into half of the report. */
  save: call(reportSchema, async ({ workspace: id, overlay, format, path }) => {
    const workspace = getWorkspace(id)
    const [request, write] = [await requestFor(workspace, overlay), await FORMATS.get(format)!()]
    const simulator = new Simulator()
    try {
      const verdict = await simulator.predict(request, { untrusted: workspace.untrusted })
      const [workingFolder] = inventoryFolders(workspace)
      writeAtomically(path, `${await write(verdict, { ...request, workingFolder }, simulator)}\n`)
    } finally {
      await simulator.close()
    }
  }),
}))

declare module '../api' {
  interface Features {
    reports: typeof feature
  }
}
