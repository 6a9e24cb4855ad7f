import { Unsupported } from '../../../simulator/base/errors'
import type { Files } from '../../../simulator/base/files'
import { dirname, isInside, normalize } from '../../../simulator/base/paths'
import type { PredictRequest } from '../../../simulator/predict/request'
import { diskFiles } from '../disk-files'

export type FileAccess = (method: keyof Files, path: string) => unknown

/** The user's own playbooks and inventory may name any file, as they may under Ansible. */
export const openAccess: FileAccess = (method, path) => diskFiles[method](path)

/** For a tree from someone else: to it, only the tree, the inventory's folder and the request's files exist. */
export function narrowAccess(root: string, request: PredictRequest): FileAccess {
  const { inventories, recordings = [], facts = [], images, packages } = request
  const inventoryFolders = inventories.map((path) => (diskFiles.kind(path) === 'directory' ? path : dirname(path)))
  const allowed = [root, ...inventoryFolders, ...recordings, ...facts, images, packages]
    .filter((path) => path !== undefined)
    .map(diskFiles.realPath)
  return (method, path) => {
    const real = diskFiles.realPath(normalize(path))
    if (allowed.some((place) => isInside(place, real))) return diskFiles[method](real)
    if (method === 'read' && isInside(root, path)) throw new Unsupported(`${path}, a link that leads out of the tree`)
    return { read: undefined, size: 0, kind: undefined, list: [], realPath: path, isExecutable: false }[method]
  }
}
