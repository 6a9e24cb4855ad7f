import { z } from 'zod'
import { Dialect } from '../../../simulator/base/dialect'
import { loadInventory } from '../../../simulator/inventory'
import { editInventory } from '../../../simulator/inventory/edit'
import { PredictionFiles } from '../../../simulator/predict/files'
import { Loader } from '../../../simulator/yaml'
import { call, defineFeature } from '../api'
import { diskFiles } from '../disk-files'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { changesFor, hostEditSchema } from './changes'

export const feature = defineFeature('hosts', () => ({
  /** Gives the edits to the text, and writes nothing. It is not a query, so it never waits for a prediction. */
  edit: call(
    z.object({ workspace: workspaceId, overlay: z.record(absolutePath, z.string()), edits: z.array(hostEditSchema) }),
    ({ workspace, overlay, edits }) => {
      const { inventories: sources, ansibleVersion } = getWorkspace(workspace)
      const [files, dialect] = [new PredictionFiles(diskFiles, overlay), new Dialect(ansibleVersion)]
      const inventory = loadInventory(sources, new Loader(files), { dialect })
      return editInventory(
        edits.flatMap((edit) => changesFor(edit, inventory)),
        { sources, files, dialect },
      )
    },
  ),
}))

declare module '../api' {
  interface Features {
    hosts: typeof feature
  }
}
