import { existsSync, renameSync, rmSync } from 'node:fs'
import { join } from '../../../simulator/base/paths'
import { toSimulatorPath } from '../disk-files'
import { FILES } from '../runs/attempt'
import { addAttempt } from '../runs/history'
import { dataFolder } from '../store'
import { addCourse } from '../training/feature'
import { createWorkspace, newWorkspaceId, workspaceFolder, type Workspace } from '../workspaces'
import { readBundle } from './archive'
import { staysInside, TREE, type BundledWorkspace } from './bundle'
import { settingsIn, unpackBundle } from './unpack'

export type Opened =
  { readonly kind: 'workspace'; readonly workspace: Workspace } | { readonly kind: 'course'; readonly folder: string }

async function addHistory(id: string, folder: string, { history }: BundledWorkspace): Promise<void> {
  for (const [index, { folder: own, attempt }] of history.entries()) {
    const { inventory, source, step } = attempt
    const files = inventory.files.filter(({ path, copy }) => staysInside(path) && staysInside(copy))
    const record = {
      ...attempt,
      step: { ...step, playbook: staysInside(step.playbook) ? step.playbook : '' },
      source: source && staysInside(source) ? join(folder, source) : undefined,
      inventory: { ...inventory, files: files.map(({ path, copy }) => ({ path: join(folder, path), copy })) },
    }
    await addAttempt(id, index + 1, record, (target) => {
      // Only data moves over. An attempt's folder may also hold scripts, which are for Phasecast to write.
      for (const name of [FILES.recording, FILES.inventory]) {
        if (own.startsWith('history/') && existsSync(join(folder, own, name))) {
          renameSync(join(folder, own, name), join(target, name))
        }
      }
    })
  }
}

/** Writes only inside a new folder of its own, runs nothing, and leaves nothing behind if it fails. */
export async function openBundle(path: string): Promise<Opened> {
  const bundle = await readBundle(path)
  const { workspace } = bundle.manifest
  const id = newWorkspaceId()
  const parent = workspace ? workspaceFolder(id) : join(toSimulatorPath(dataFolder()), 'courses', id)
  try {
    const folder = unpackBundle(bundle, parent)
    if (!workspace) {
      await addCourse(join(folder, TREE))
      return { kind: 'course', folder: join(folder, TREE) }
    }
    await addHistory(id, folder, workspace)
    const settings = { ...settingsIn(folder, workspace), origin: 'bundle', untrusted: true }
    return { kind: 'workspace', workspace: await createWorkspace(settings, id) }
  } catch (error) {
    rmSync(parent, { recursive: true, force: true })
    throw error
  }
}
