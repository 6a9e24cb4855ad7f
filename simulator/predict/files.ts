import { encodeExactly } from '../base/exact-text'
import type { FileKind, Files } from '../base/files'
import { basename, dirname, isInside } from '../base/paths'
import { remember } from '../base/remember'

function remembering<T>(ask: (path: string) => T): (path: string) => T {
  const answers = new Map<string, T>()
  return (path) => remember(answers, path, ask)
}

/** The disk as one prediction sees it: each question is asked once, and unsaved text stands in for its file. */
export class PredictionFiles implements Files {
  readonly read: Files['read']
  readonly size: Files['size']
  readonly kind: Files['kind']
  readonly list: Files['list']
  readonly realPath: Files['realPath']
  readonly isExecutable: Files['isExecutable']

  constructor(disk: Files, overlay: Readonly<Record<string, string>> = {}) {
    const unsaved = new Map(Object.entries(overlay).map(([path, text]) => [path, encodeExactly(text)]))
    const below = (folder: string): string[] =>
      [...unsaved.keys()].filter((path) => path !== folder && isInside(folder, path))
    const entryOf = (folder: string, path: string): string =>
      dirname(path) === folder ? basename(path) : entryOf(folder, dirname(path))
    this.read = remembering((path) => unsaved.get(path) ?? disk.read(path))
    this.size = remembering((path) => unsaved.get(path)?.length ?? disk.size(path))
    this.kind = remembering((path): FileKind | undefined =>
      unsaved.has(path) ? 'file' : (disk.kind(path) ?? (below(path).length > 0 ? 'directory' : undefined)),
    )
    this.list = remembering((folder) => {
      const added = below(folder).map((path) => entryOf(folder, path))
      return added.length === 0 ? disk.list(folder) : [...new Set([...disk.list(folder), ...added])].sort()
    })
    this.realPath = remembering((path) => disk.realPath(path))
    this.isExecutable = remembering((path) => disk.isExecutable(path))
  }
}
