import type { AttemptView, Choice } from '../../../electron/service/runs'
import { api } from '../../app/api.svelte'
import { choose, confirm, pickPath } from '../../app/ask'
import { showDialog } from '../../app/dialogs.svelte'
import { count, fileName } from '../../app/format'
import { layout } from '../../app/layout.svelte'
import { toast, withProgress } from '../../app/toasts.svelte'
import { workspace } from '../../app/workspace.svelte'
import { editor } from '../../editor/editor.svelte'
import ConfirmRun from './ConfirmRun.svelte'
import ControlHost from './ControlHost.svelte'
import { runs } from './runs.svelte'
import { terminals } from './terminal/terminals.svelte'

export const ATTEMPTS_PANEL = 'attempts'

export const editControlHost = (): Promise<boolean | undefined> => showDialog(ControlHost, {})

/** Ansible reads the disk, so what the editor shows is saved first. */
export async function askToRun(choice: Choice): Promise<void> {
  await editor.saveAll()
  const isNamed = async (): Promise<boolean> => (await api.remote.settings(workspace.id)).destination !== ''
  if (
    workspace.current.controlHost === 'elsewhere' &&
    !(await isNamed()) &&
    !((await editControlHost()) && (await isNamed()))
  )
    return
  await showDialog(ConfirmRun, { choice })
}

export async function choosePlaybook(): Promise<void> {
  const playbooks = await api.runs.playbooks(workspace.id)
  await choose(
    'Run a playbook',
    playbooks.map((playbook) => ({ title: playbook, run: () => askToRun({ kind: 'playbook', playbook }) })),
  )
}

export const choosePhase = (title: string, kind: 'phase' | 'from'): Promise<void> =>
  choose(
    title,
    runs.plan.map(({ id, title, playbook }) => ({ title, detail: playbook, run: () => askToRun({ kind, phase: id }) })),
  )

export async function stopRun(): Promise<void> {
  const text = 'Ansible stops at once, as with Ctrl-C. The phase counts as interrupted, and you can run it again.'
  if (!(await confirm({ title: 'Stop the run?', text, action: 'Stop', danger: true }))) return
  if (terminals.run) await api.terminals.write({ id: terminals.run.id, data: '\x03' })
}

export async function killRun(): Promise<void> {
  const text = 'This is for a run that Ctrl-C does not end. Commands that it has started on the hosts may go on.'
  if (await confirm({ title: 'Kill the run?', text, action: 'Kill', danger: true })) await api.runs.kill(workspace.id)
}

export async function giveUp(): Promise<void> {
  const text =
    'It will count as interrupted. If it is in fact still running, the control host refuses a second run until it ends.'
  if (!(await confirm({ title: 'Give up on this run?', text, action: 'Give up', danger: true }))) return
  await api.runs.giveUp(workspace.id)
  await runs.refresh()
}

export async function resetPhases(): Promise<void> {
  const text =
    'This is for hosts that were rebuilt. Every phase counts as not run. Nothing is done to the hosts, and the history stays.'
  if (!(await confirm({ title: 'Reset the phases?', text, action: 'Reset', danger: true }))) return
  await api.runs.reset(workspace.id)
  await runs.refresh()
}

export async function exportScript(): Promise<void> {
  if (workspace.current.untrusted) {
    const text = 'They came in a bundle, and the script would run them with all your rights.'
    if (!(await confirm({ title: 'Trust these playbooks?', text, action: 'Trust', danger: true }))) return
    await api.runs.trust(workspace.id)
  }
  const path = await pickPath({
    title: 'Export a script for the control host',
    kind: 'save',
    start: 'phasecast-install.sh',
  })
  if (!path) return
  await api.remote.exportScript({ ...runs.planned, path })
  toast(`Copy it to the control host with the inventory, and run: sh ${fileName(path)} INVENTORY resume`, {
    tone: 'pass',
  })
}

export async function importRuns(given?: string): Promise<void> {
  const path = given ?? (await pickPath({ title: 'Import a log, a recording or a script’s archive', kind: 'file' }))
  if (!path) return
  const added = await withProgress(`Importing ${fileName(path)}`, api.runs.import({ ...runs.planned, path }))
  await runs.refresh()
  toast(added > 0 ? `Imported ${count(added, 'run')}.` : `${fileName(path)} holds no run that is not here already.`, {
    tone: 'pass',
  })
  if (added > 0) showAttempt(runs.last?.number)
}

export function showAttempt(number: number | undefined): void {
  runs.selected = number
  layout.showPanel(ATTEMPTS_PANEL)
}

export const showOutput = async (number: number): Promise<void> =>
  terminals.show((await api.runs.output({ workspace: workspace.id, number })).id)

export async function keepOverrides(attempt: AttemptView): Promise<void> {
  const fix = await api.runs.keepOverrides({
    workspace: workspace.id,
    overrides: runs.overridesOf(attempt),
    overlay: editor.overlay,
  })
  if (fix.edits.length === 0) return toast('The inventory already says so.')
  await editor.apply(fix)
}
