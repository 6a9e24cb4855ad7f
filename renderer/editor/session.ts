import { on } from 'svelte/events'
import { api, onEvent } from '../app/api.svelte'
import { prediction } from '../app/prediction.svelte'
import { preference } from '../app/preferences.svelte'
import { messageOf, toast } from '../app/toasts.svelte'
import { workspace } from '../app/workspace.svelte'
import { Drafts } from './drafts'
import { editor } from './editor.svelte'
import type { OpenFile } from './open-file.svelte'

/** Where the user was in a workspace. */
export const lastPlace = (id: string): { value: { path: string; line: number } | null } =>
  preference(`place.${id}`, null)

export async function listFiles(): Promise<void> {
  const { paths, folders } = await api.files.list(workspace.id)
  Object.assign(editor, { paths, folders })
}

async function restoreDrafts(): Promise<void> {
  for (const [path, { text, base }] of Object.entries(await api.files.drafts(workspace.id))) {
    const file = await editor.open(path)
    const { disk } = file
    file.replace(text)
    if (!file.dirty || disk.hash === base) continue
    // The file changed while we were away. Until the user chooses, a save must still name the old one as its base.
    file.disk = { text: disk.text, hash: base }
    file.conflict = disk
  }
}

async function returnToLastPlace(): Promise<void> {
  const place = lastPlace(workspace.id).value
  const path = place && editor.paths.includes(place.path) ? place.path : editor.paths[0]
  if (!path) throw new Error('The inventory has no files.')
  const { view } = (editor.active = await editor.open(path))
  const line = view.state.doc.line(Math.min(path === place?.path ? place.line : 1, view.state.doc.lines))
  view.dispatch({ selection: { anchor: line.from }, scrollIntoView: true })
}

async function restore(): Promise<void> {
  editor.unopened = undefined
  await listFiles()
  await restoreDrafts().finally(() => returnToLastPlace().catch((error) => (editor.unopened = messageOf(error))))
}

/** Unsaved text is never replaced. A file without any follows the disk. */
async function reread(file: OpenFile): Promise<void> {
  const { path, readOnly } = file
  const disk = await (readOnly ? api.files.peek(path) : api.files.read({ workspace: workspace.id, path }))
  if (editor.files.get(path) !== file || (readOnly && !disk.hash)) return
  if (disk.hash === file.disk.hash) return void (file.conflict = undefined)
  if (disk.hash && disk.text === file.text) return file.rebase(disk)
  if (file.dirty || !disk.hash) return void (file.conflict = disk)
  file.replace(disk.text)
  file.rebase(disk)
  toast(`${editor.label(file.path)} changed on disk, and was read again.`)
}

async function catchUp(changed: readonly string[]): Promise<void> {
  const files = changed.map((path) => editor.files.get(path))
  await listFiles()
  await Promise.all(files.map((file) => file && editor.inTurn(() => reread(file))))
  // An open file that changed has said so itself, and our own save changes nothing.
  if (files.some((file) => !file || file.conflict?.hash === null)) prediction.refresh()
}

/** Gives up unsaved text for what is on disk. The text goes to the history first. */
export async function revert(file: OpenFile): Promise<void> {
  const where = { workspace: workspace.id, path: file.path }
  if (file.dirty) await api.files.keepDiscarded({ ...where, text: file.text })
  const disk = await api.files.read(where)
  file.replace(disk.text)
  file.rebase(disk)
}

export function closeFile(file: OpenFile): void {
  editor.files.delete(file.path)
  if (editor.active === file) editor.active = [...editor.files.values()].at(-1)
  file.view.destroy()
}

/** Ties the editor to the workspace that has just opened. `ready` settles once its drafts are back. */
export function startEditing(): { ready: Promise<void>; stop(): void } {
  const { id } = workspace
  editor.drafts = new Drafts(id)
  const stoppers = [
    on(window, 'focus', () => void catchUp([...editor.files.keys()])),
    onEvent('files.changed', (change) => void (change.workspace === id && catchUp(change.paths))),
    onEvent(
      'reconnected',
      () => void Promise.all([api.files.watch(id), catchUp([...editor.files.keys()]), editor.drafts.flush()]),
    ),
  ]
  void api.files.watch(id)
  return {
    ready: restore(),
    stop() {
      stoppers.forEach((stop) => stop())
      editor.files.forEach(closeFile)
      editor.paths = []
      void api.files.watch(undefined)
    },
  }
}

workspace.beforeClose(() => editor.drafts.flush())
