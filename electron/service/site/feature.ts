import { z } from 'zod'
import { FIELDS, mergeTables, showFields, withFields, type FactsTable } from '../../../simulator/openshift/site'
import { call, defineFeature } from '../api'
import { withSimulator } from '../prediction/simulators'
import { runSettings } from '../runs/settings'
import { openTab } from '../terminals'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { importFor } from './facts-file'
import { writePackingFiles } from './packing-files'
import { exportSurvey, refuseSurvey, runSurvey } from './survey'
import { changeOwnFacts, ownFacts, type FactsKind } from './workspace-facts'

const ofHost = z.object({ workspace: workspaceId, host: z.string().min(1) })

export const feature = defineFeature('site', (service) => {
  async function change(workspace: string, kind: FactsKind, edit: (table: FactsTable) => FactsTable): Promise<void> {
    await changeOwnFacts(workspace, kind, edit)
    service.emit('prediction.outdated', { workspace })
  }

  return {
    /** The fields that can be typed in for a host, or for `*`, each with what has been. */
    typed: call(ofHost, ({ workspace, host }) => {
      const values: Record<string, string | undefined> = showFields(ownFacts(workspace, 'typed')[host] ?? {})
      return Object.entries(FIELDS).map(([name, { title, example }]) => ({
        name,
        title,
        example,
        value: values[name] ?? '',
      }))
    }),
    type: call(ofHost.extend({ values: z.record(z.string(), z.string()) }), ({ workspace, host, values }) =>
      change(workspace, 'typed', (table) => ({ ...table, [host]: withFields(table[host] ?? {}, values) })),
    ),
    /** Refuses a name or an address that cannot be one. */
    check: call(z.record(z.string(), z.string()), (values) => void withFields({}, values)),
    /** Drops what was typed, imported or surveyed. The user's own facts files stay as they are. */
    forget: call(ofHost, async ({ workspace, host }) => {
      const without = (table: FactsTable): FactsTable =>
        Object.fromEntries(Object.entries(table).filter(([name]) => name !== host))
      await changeOwnFacts(workspace, 'imported', without)
      await change(workspace, 'typed', without)
    }),

    import: call(z.object({ workspace: workspaceId, path: absolutePath }), async ({ workspace, path }) => {
      const { table, notes } = importFor(getWorkspace(workspace).inventories, path)
      await change(workspace, 'imported', (before) => mergeTables(before, table))
      return { hosts: Object.keys(table).length, notes }
    }),

    survey: call(workspaceId, (id) => {
      const workspace = getWorkspace(id)
      refuseSurvey(workspace)
      return openTab({ workspace: id, title: 'Survey', kind: 'survey' }, async ({ terminal }) => {
        await runSurvey(workspace, terminal, runSettings(id).read().options)
        service.emit('prediction.outdated', { workspace: id })
      })
    }),
    exportSurvey: call(absolutePath, exportSurvey),

    exportPacking: call(
      z.object({ workspace: workspaceId, folder: absolutePath, examples: z.boolean() }),
      async ({ workspace, folder, examples }) =>
        writePackingFiles(
          await withSimulator(workspace, (simulator) => simulator.query('packing', { examples })),
          folder,
        ),
    ),
  }
})

declare module '../api' {
  interface Features {
    site: typeof feature
  }
}
