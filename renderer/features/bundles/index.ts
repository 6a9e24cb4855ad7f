import PackageOpen from '@lucide/svelte/icons/package-open'
import { api } from '../../app/api.svelte'
import { choose, pickPath } from '../../app/ask'
import { runCommand } from '../../app/commands'
import { showDialog } from '../../app/dialogs.svelte'
import type { WindowFeature } from '../../app/features'
import { fileName } from '../../app/format'
import { toast, withProgress } from '../../app/toasts.svelte'
import { workspace } from '../../app/workspace.svelte'
import ExportBundle from './ExportBundle.svelte'
import { EXTENSION, saveAs } from './save-as'

async function open(path: string): Promise<void> {
  const opened = await withProgress(`Opening ${fileName(path)}`, api.bundles.open(path))
  if (opened.kind === 'course') return runCommand('training.courses')
  await workspace.open(opened.workspace.id)
  toast('The bundle is open. Nothing in it has been run, and nothing will be until you trust it.')
}

async function pickAndOpen(): Promise<void> {
  const path = await pickPath({ title: 'Open a bundle', kind: 'file' })
  if (path) await open(path)
}

async function exportCourse(): Promise<void> {
  const courses = await api.training.courses()
  await choose(
    'Export which course?',
    courses.map(({ title, name, added }) => ({
      title,
      detail: added ? name : undefined,
      run: () => saveAs('Save the course', title, EXTENSION, (path) => api.bundles.saveCourse({ course: name, path })),
    })),
  )
}

export const feature: WindowFeature = {
  entries: [
    {
      order: 50,
      title: 'Open a bundle',
      description: 'A site or a course that someone has sent as one file. Opening it runs nothing.',
      icon: PackageOpen,
      run: pickAndOpen,
    },
  ],
  commands: [
    { id: 'bundle.open', title: 'Open a bundle…', menu: 'File', anywhere: true, run: pickAndOpen },
    { id: 'bundle.export', title: 'Export a bundle…', menu: 'File', run: () => showDialog(ExportBundle, {}) },
    { id: 'bundle.course', title: 'Export a course…', menu: 'File', anywhere: true, run: exportCourse },
  ],
  async drop(path) {
    if (path.endsWith(EXTENSION)) await open(path)
    return path.endsWith(EXTENSION)
  },
}
