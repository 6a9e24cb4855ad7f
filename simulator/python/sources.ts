import type { FileKind, Files } from '../base/files'
import { remember } from '../base/remember'

const sameBytes = (a: Uint8Array | undefined, b: Uint8Array | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && Buffer.compare(a, b) === 0)

/** All that Python has been shown of a tree's source. While none of it changes, what Python has loaded stays good. */
export class Sources {
  private readonly contents = new Map<string, Uint8Array | undefined>()
  private readonly kinds = new Map<string, FileKind | undefined>()
  private readonly listings = new Map<string, readonly string[]>()

  constructor(private files: Files) {}

  read(path: string): Uint8Array | undefined {
    return remember(this.contents, path, () => this.files.read(path))
  }

  kind(path: string): FileKind | undefined {
    return remember(this.kinds, path, () => this.files.kind(path))
  }

  /** The Python files of a folder. */
  list(folder: string): readonly string[] {
    return remember(this.listings, folder, () => this.pythonFiles(folder))
  }

  /** Moves on to a new prediction's files, and tells whether they show the same. */
  holdFor(files: Files): boolean {
    this.files = files
    return (
      [...this.listings].every(([folder, names]) => this.pythonFiles(folder).join('/') === names.join('/')) &&
      [...this.kinds].every(([path, kind]) => files.kind(path) === kind) &&
      [...this.contents].every(([path, bytes]) => sameBytes(files.read(path), bytes))
    )
  }

  private pythonFiles(folder: string): string[] {
    return this.files.list(folder).filter((name) => name.endsWith('.py') && name !== '__init__.py')
  }
}
