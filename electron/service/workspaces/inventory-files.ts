import { dirname, join } from '../../../simulator/base/paths'
import { diskFiles } from '../disk-files'
import type { Workspace } from './workspace'

type Sources = Pick<Workspace, 'inventories'>

/** Hidden files and editors' backups are no part of an inventory. */
function filesUnder(path: string, visited: Set<string>): string[] {
  const kind = diskFiles.kind(path)
  if (kind !== 'directory') return kind ? [path] : []
  if (visited.has(diskFiles.realPath(path))) return []
  visited.add(diskFiles.realPath(path))
  const names = diskFiles.list(path).filter((name) => !/^\.|~$/.test(name))
  return names.flatMap((name) => filesUnder(join(path, name), visited))
}

/** The folders whose group_vars and host_vars apply. */
export const inventoryFolders = ({ inventories }: Sources): string[] => [
  ...new Set(inventories.map((path) => (diskFiles.kind(path) === 'directory' ? path : dirname(path)))),
]

/** The inventory's own files, then those of group_vars and host_vars. A source that has gone missing is listed. */
export function inventoryFiles(sources: Sources): string[] {
  const visited = new Set<string>()
  const vars = inventoryFolders(sources).flatMap((folder) =>
    ['group_vars', 'host_vars'].flatMap((name) => filesUnder(join(folder, name), visited)),
  )
  const own = sources.inventories.flatMap((path) => (diskFiles.kind(path) ? filesUnder(path, visited) : [path]))
  return [...new Set([...own, ...vars])]
}
