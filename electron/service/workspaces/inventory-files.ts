import { filesUnder } from '../../../simulator/base/files'
import { dirname, join } from '../../../simulator/base/paths'
import { diskFiles } from '../disk-files'
import type { Workspace } from './workspace'

type Sources = Pick<Workspace, 'inventories'>

/** Hidden files and editors' backups are no part of an inventory. */
const keptUnder = (path: string, visited: Set<string>): string[] =>
  filesUnder(diskFiles, path, (name) => !/^\.|~$/.test(name), visited)

/** The folders whose group_vars and host_vars apply. */
export const inventoryFolders = ({ inventories }: Sources): string[] => [
  ...new Set(inventories.map((path) => (diskFiles.kind(path) === 'directory' ? path : dirname(path)))),
]

/** The inventory's own files, then those of group_vars and host_vars. A source that has gone missing is listed. */
export function inventoryFiles(sources: Sources): string[] {
  const visited = new Set<string>()
  const vars = inventoryFolders(sources).flatMap((folder) =>
    ['group_vars', 'host_vars'].flatMap((name) => keptUnder(join(folder, name), visited)),
  )
  const own = sources.inventories.flatMap((path) => (diskFiles.kind(path) ? keptUnder(path, visited) : [path]))
  return [...new Set([...own, ...vars])]
}
