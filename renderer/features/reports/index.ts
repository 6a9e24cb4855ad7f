import { api } from '../../app/api.svelte'
import type { Command } from '../../app/commands'
import type { WindowFeature } from '../../app/features'
import { prediction } from '../../app/prediction.svelte'
import { workspace } from '../../app/workspace.svelte'
import { editor } from '../../editor/editor.svelte'
import { saveAs } from '../bundles/save-as'

const exporting = (format: 'html' | 'sarif', title: string): Command => ({
  id: `report.${format}`,
  title,
  menu: 'File',
  enabled: () => !prediction.hidden,
  run: () =>
    saveAs('Save the report', workspace.current.name, `.${format}`, (path) =>
      api.reports.save({ workspace: workspace.id, overlay: editor.overlay, format, path }),
    ),
})

export const feature: WindowFeature = {
  commands: [exporting('html', 'Export a report…'), exporting('sarif', 'Export findings as SARIF…')],
}
