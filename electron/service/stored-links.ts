import type { Files } from '../../simulator/base/files'
import { dirname, join } from '../../simulator/base/paths'

/**
 * Where symbolic links cannot be made, a bundle is unpacked into a folder with this ending, and its tree holds a
 * table: each link, and the real path that it leads to, both from the tree's root.
 */
export const UNLINKED = '.unlinked'
export const LINK_TABLE = '.links.json'

const TREE = /^(.*\.unlinked\/tree)(?:\/(.*))?$/s

/** The same files, with the links of such a table followed as the system would follow real ones. */
export function withStoredLinks(disk: Files): Files {
  const tables = new Map<string, ReadonlyMap<string, string>>()

  function linksOf(root: string): ReadonlyMap<string, string> {
    const bytes = tables.has(root) ? undefined : disk.read(join(root, LINK_TABLE))
    if (bytes) {
      const stored = Object.entries<string>(JSON.parse(Buffer.from(bytes).toString()))
      tables.set(root, new Map(stored.map(([link, target]) => [join(root, link), join(root, target)])))
    }
    return tables.get(root) ?? new Map()
  }

  function follow(path: string): string {
    const [, root, rest = ''] = (path.includes(UNLINKED) && TREE.exec(path)) || []
    if (root === undefined) return path
    const links = linksOf(root)
    return rest.split('/').reduce((folder, name) => links.get(join(folder, name)) ?? join(folder, name), root)
  }

  return {
    read: (path) => disk.read(follow(path)),
    size: (path) => disk.size(follow(path)),
    kind: (path) => disk.kind(follow(path)),
    isExecutable: (path) => disk.isExecutable(follow(path)),
    realPath: (path) => disk.realPath(follow(path)),
    list(path) {
      const folder = follow(path)
      const [, root] = TREE.exec(folder) ?? []
      if (root === undefined) return disk.list(folder)
      const links = [...linksOf(root).keys()].filter((link) => dirname(link) === folder)
      const names = [...disk.list(folder), ...links.map((link) => link.slice(folder.length + 1))]
      return names.filter((name) => name !== LINK_TABLE).sort()
    },
  }
}
