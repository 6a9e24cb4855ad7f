import { InputError } from '../../../simulator/base/errors'
import { basename, dirname, isInside, join, relativeTo } from '../../../simulator/base/paths'
import { diskFiles } from '../disk-files'
import { FILES, folderName, type Attempt } from '../runs/attempt'
import { listAttempts, recordingOf } from '../runs/history'
import { snapshotInventory } from '../runs/snapshot'
import type { Workspace } from '../workspaces'
import { TREE, type BundledWorkspace } from './bundle'
import type { Collection, Part } from './collection'

/** Each file's name in the bundle, by its path on this disk. */
export type Names = Map<string, string>

type History = BundledWorkspace['history']

function nameInTree(root: string, path: string): string | undefined {
  const [realRoot, real] = [diskFiles.realPath(root), join(diskFiles.realPath(dirname(path)), basename(path))]
  return isInside(realRoot, real) ? join(TREE, relativeTo(realRoot, real)) : undefined
}

/** One that lies in the tree stays there, where the playbooks may look for the files beside it. */
function addInventory(collection: Collection, { root, inventories }: Workspace, names: Names): string[] {
  const { files, sources } = snapshotInventory(inventories)
  const inTree = inventories.every((path) => nameInTree(root, path))
  for (const { path, copy } of files) {
    const name = inTree && (nameInTree(root, diskFiles.realPath(path)) ?? nameInTree(root, path))
    names.set(path, collection.add('inventory', name || join('inventory', copy), path))
  }
  return inventories.map((path, index) => (inTree && nameInTree(root, path)) || join('inventory', sources[index]!))
}

/** What a run printed stays behind, since nothing has taken the secrets out of that. */
function addAttempt(collection: Collection, found: Attempt, names: Names): History {
  const { number, folder: own, owner: _owner, token: _token, source, inventory, result, ...attempt } = found
  if (!result) return []
  const folder = join('history', folderName(number))
  const recording = recordingOf(found)
  if (recording) names.set(recording, collection.add('recordings', join(folder, FILES.recording), recording))
  const files = inventory.files.map(({ path, copy }) => {
    collection.add('history', join(folder, FILES.inventory, copy), join(own, FILES.inventory, copy))
    return { path: names.get(path) ?? join('inventory', copy), copy }
  })
  return [
    {
      folder,
      attempt: { ...attempt, result, source: source && names.get(source), inventory: { ...inventory, files } },
    },
  ]
}

/** Adds all that the workspace's prediction and its history rest on. */
export function gatherWorkspace(collection: Collection, workspace: Workspace, names: Names): BundledWorkspace {
  const { id, name, root, ansibleVersion, silenced, fixedOnHost, images, packages } = workspace
  const playbook = nameInTree(root, workspace.playbook)
  if (!playbook) throw new InputError(`${workspace.playbook} is not among the playbooks in ${root}.`)
  const add = (part: Part, path: string): string =>
    names.get(path) ?? names.set(path, collection.add(part, `${part}/${names.size}-${basename(path)}`, path)).get(path)!

  collection.addTree(root, !workspace.untrusted)
  const given = {
    recordings: workspace.recordings.map((path) => add('recordings', path)),
    facts: workspace.facts.map((path) => add('site', path)),
    images: images && add('site', images),
    packages: packages && add('site', packages),
    inventories: addInventory(collection, workspace, names),
  }
  const history = listAttempts(id).flatMap((attempt) => addAttempt(collection, attempt, names))
  return { name, playbook, ansibleVersion, silenced, fixedOnHost, ...given, history }
}
