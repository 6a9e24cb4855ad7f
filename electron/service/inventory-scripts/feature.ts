import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { decodeText, isProgram } from '../../../simulator/base/text'
import { call, defineFeature } from '../api'
import { diskFiles } from '../disk-files'
import { absolutePath, getWorkspace, inventoryFiles, workspaceId, type Workspace } from '../workspaces'
import { scriptOutputs } from './outputs'
import { runInventoryScript } from './run-script'

const isScript = (path: string): boolean =>
  !/\/(group|host)_vars\//.test(path) &&
  diskFiles.isExecutable(path) &&
  isProgram(decodeText(diskFiles.read(path)?.subarray(0, 4) ?? new Uint8Array()))

const scriptsOf = (workspace: Workspace): string[] => inventoryFiles(workspace).filter(isScript)

/** Dynamic inventories. A prediction runs nothing, so a script runs only here, each time that the user asks. */
export const feature = defineFeature('inventoryScripts', (service) => ({
  list: call(workspaceId, (id) =>
    scriptsOf(getWorkspace(id)).map((path) => ({ path, hasRun: scriptOutputs.get(id)?.[path] !== undefined })),
  ),

  run: call(z.object({ workspace: workspaceId, path: absolutePath }), async ({ workspace: id, path }) => {
    const workspace = getWorkspace(id)
    if (workspace.untrusted) throw new InputError('This workspace came from someone else, and is not trusted yet.')
    if (!scriptsOf(workspace).includes(path)) throw new InputError(`${path} is not one of this inventory’s scripts.`)
    const output = await runInventoryScript(path)
    scriptOutputs.set(id, { ...scriptOutputs.get(id), [path]: output })
    service.emit('prediction.outdated', { workspace: id })
  }),
}))

declare module '../api' {
  interface Features {
    inventoryScripts: typeof feature
  }
}
