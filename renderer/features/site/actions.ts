import type { StatedHost } from '../../../simulator/queries/site-facts'
import { api } from '../../app/api.svelte'
import { confirm, pickPath } from '../../app/ask'
import { showDialog } from '../../app/dialogs.svelte'
import { count, fileName, firstOf } from '../../app/format'
import { layout } from '../../app/layout.svelte'
import { toast, withProgress } from '../../app/toasts.svelte'
import { workspace } from '../../app/workspace.svelte'
import { editor } from '../../editor/editor.svelte'
import { terminals } from '../runs/terminal/terminals.svelte'
import HostFacts from './HostFacts.svelte'

/** The fields are fetched first, so that the focus starts in one of them. */
export const editFacts = async (host: string, stated?: StatedHost): Promise<void> =>
  showDialog(HostFacts, { host, stated, typed: await api.site.typed({ workspace: workspace.id, host }) })

export async function importFacts(): Promise<void> {
  const path = await pickPath({
    title: 'Import the output of setup or openshift_facts.yml, or a fact cache',
    kind: 'any',
  })
  if (!path) return
  const { hosts, notes } = await withProgress(
    `Importing ${fileName(path)}`,
    api.site.import({ workspace: workspace.id, path }),
  )
  toast([`Imported the facts of ${count(hosts, 'host')}.`, ...firstOf(notes)].join(' '), {
    tone: notes.length > 0 ? 'info' : 'pass',
  })
  layout.showView('site')
}

export async function startSurvey(): Promise<void> {
  const text =
    'Ansible logs in to each host of the inventory and changes nothing there. Each host looks up its names and ' +
    'tries its repositories and the registry. One of them tries the registry’s login.'
  const action = editor.unsaved.length > 0 ? 'Save and survey' : 'Survey'
  if (!(await confirm({ title: 'Survey the site?', text, action }))) return
  await editor.saveAll()
  terminals.show((await api.site.survey(workspace.id)).id)
}

export async function exportSurvey(): Promise<void> {
  const folder = await pickPath({ title: 'Export the survey playbook to a folder', kind: 'folder' })
  if (!folder) return
  await api.site.exportSurvey(folder)
  toast('On the control host, run: ansible-playbook -i INVENTORY survey.yml. Then import survey.json.', {
    tone: 'pass',
  })
}
