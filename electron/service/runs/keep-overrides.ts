import { Dialect } from '../../../simulator/base/dialect'
import type { Fix } from '../../../simulator/base/span'
import { editInventory } from '../../../simulator/inventory/edit'
import { PredictionFiles } from '../../../simulator/predict/files'
import { fromJs } from '../../../simulator/values'
import { diskFiles } from '../disk-files'
import type { Workspace } from '../workspaces'
import type { Overrides } from './attempt'

/** The edit after which the inventory says what the overrides said. `overlay` is the editor's unsaved text. */
export function keepOverrides(workspace: Workspace, overrides: Overrides, overlay: Record<string, string>): Fix {
  const changes = Object.entries(overrides).map(([name, value]) => ({
    kind: 'assign' as const,
    name,
    value: fromJs(value),
  }))
  const files = new PredictionFiles(diskFiles, overlay)
  return {
    title: `Write ${Object.keys(overrides).join(', ')} into the inventory`,
    edits: editInventory(changes, {
      sources: workspace.inventories,
      files,
      dialect: new Dialect(workspace.ansibleVersion),
    }),
  }
}
