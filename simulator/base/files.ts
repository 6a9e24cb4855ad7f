export type FileKind = 'file' | 'directory'

/** The simulator's only way to the disk. Paths are absolute, with forward slashes on every system. */
export interface Files {
  /** Undefined where there is no such file. */
  read(path: string): Uint8Array | undefined
  /** Follows links. */
  kind(path: string): FileKind | undefined
  /** The names in a folder, sorted; none where it is not a folder. */
  list(path: string): readonly string[]
  /** The path with its links resolved, or the path itself where it does not exist. */
  realPath(path: string): string
  isExecutable(path: string): boolean
}
