import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { posix } from 'node:path'
import { dirname, isInside, join, relativeTo } from '../../../simulator/base/paths'
import { findRoot } from '../../../simulator/predict/root'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { makePrivateFolder } from '../store'
import { LINK_TABLE, UNLINKED } from '../stored-links'
import { TREE, type Bundle, type BundledWorkspace } from './bundle'
import { foldersOf } from './check'

/** Windows lets only administrators and developers make them, and FAT has none. */
function canLink(folder: string): boolean {
  const trial = join(folder, '.link')
  try {
    symlinkSync('.', trial, 'dir')
    rmSync(trial)
    return true
  } catch {
    return false
  }
}

/** The simulator looks upwards for a tree's root, and may read all that is below it. So the search must end here. */
function markRoot(tree: string, playbook: string): void {
  if (!isInside(tree, findRoot(diskFiles, playbook))) writeFileSync(join(tree, 'ansible.cfg'), '', { flag: 'wx' })
}

/** Writes a checked bundle into a new folder in `parent`, and gives that folder. */
export function unpackBundle(bundle: Bundle, parent: string): string {
  const { links, workspace } = bundle.manifest
  const real = diskFiles.realPath(toSimulatorPath(makePrivateFolder(parent)))
  const linking = canLink(real)
  const folder = join(real, linking ? 'bundle' : `bundle${UNLINKED}`)
  const folders = foldersOf(bundle)
  // Links come last, so that nothing is written through one, even on a disk that ignores case.
  for (const name of folders) mkdirSync(join(folder, name), { recursive: true })
  for (const { name, bytes, executable } of bundle.files) {
    writeFileSync(join(folder, name), bytes, { flag: 'wx', mode: executable ? 0o755 : 0o644 })
  }
  if (linking) {
    for (const [link, target] of Object.entries(links)) {
      symlinkSync(
        posix.relative(dirname(link), target) || '.',
        join(folder, link),
        folders.has(target) ? 'dir' : 'file',
      )
    }
  } else {
    const table = Object.entries(links).map((pair) => pair.map((name) => relativeTo(TREE, name)))
    writeFileSync(join(folder, TREE, LINK_TABLE), JSON.stringify(Object.fromEntries(table)), { flag: 'wx' })
  }
  if (workspace) markRoot(join(folder, TREE), join(folder, workspace.playbook))
  return folder
}

type Unpacked = Omit<BundledWorkspace, 'history'> & { readonly root: string; readonly controlHost: 'elsewhere' }

/** The workspace's settings, for a bundle that was unpacked into `folder`. */
export function settingsIn(folder: string, { history: _, ...workspace }: BundledWorkspace): Unpacked {
  const at = (name: string): string => join(folder, name)
  return {
    ...workspace,
    controlHost: 'elsewhere',
    root: at(TREE),
    playbook: at(workspace.playbook),
    inventories: workspace.inventories.map(at),
    recordings: workspace.recordings.map(at),
    facts: workspace.facts.map(at),
    images: workspace.images && at(workspace.images),
    packages: workspace.packages && at(workspace.packages),
  }
}
