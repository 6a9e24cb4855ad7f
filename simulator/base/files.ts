import { join } from './paths'

export type FileKind = 'file' | 'directory'

/** The simulator's only way to the disk. Paths are absolute, with forward slashes on every system. */
export interface Files {
  /** Undefined where there is no such file. */
  read(path: string): Uint8Array | undefined
  /** In bytes, and 0 where there is no such file. A file that is too large is then refused unread. */
  size(path: string): number
  /** Follows links. */
  kind(path: string): FileKind | undefined
  /** The names in a folder, sorted; none where it is not a folder. */
  list(path: string): readonly string[]
  /** The path with its links resolved, or the path itself where it does not exist. */
  realPath(path: string): string
  isExecutable(path: string): boolean
}

/** The file at `path`, or those below it whose entries `takes` accepts, in order. A link back up is followed once. */
export function filesUnder(
  files: Files,
  path: string,
  takes: (name: string, path: string) => boolean,
  visited = new Set<string>(),
): string[] {
  const kind = files.kind(path)
  if (kind !== 'directory') return kind ? [path] : []
  if (visited.has(files.realPath(path))) return []
  visited.add(files.realPath(path))
  return files
    .list(path)
    .filter((name) => takes(name, join(path, name)))
    .flatMap((name) => filesUnder(files, join(path, name), takes, visited))
}
