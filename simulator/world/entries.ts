import type { FileKind } from '../base/files'
import { join } from '../base/paths'
import type { Read } from '../engine/reads'
import type { Step } from '../engine/run'
import { Unknown } from '../values'
import { LazyContent, type Content } from './content'

/** The task that wrote or edited a file, and those before it whose work is still in the file. */
export interface Origin {
  readonly step: Step
  readonly reads: readonly Read[]
  readonly previous?: Origin
}

/**
 * How far a file's content can be trusted: `exact` follows from the run, `modelled` stands in for what a program would
 * have made, and `partial` is the run's edits to a file whose other lines are not known.
 */
export type Fidelity = 'exact' | 'modelled' | 'partial'

export interface FileEntry {
  readonly kind: 'file'
  readonly content: Content
  readonly fidelity: Fidelity
  /** Four octal digits. */
  readonly mode?: string
  /** Undefined for what was there before any run. */
  readonly origin?: Origin
}

export interface Link {
  readonly kind: 'link'
  readonly target: string
}

/** The real files under the control host's virtual ones. */
export interface RealFiles {
  kind(path: string): FileKind | Unknown | undefined
  list(path: string): readonly string[]
  read(path: string): string | undefined
}

export interface Backing {
  readonly files: RealFiles
  readonly path: string
}

export class Folder {
  readonly kind = 'directory'
  /** Null marks a name that is known not to be there. */
  readonly children = new Map<string, Entry | null>()
  mode?: string
  /** Whether a run made it. */
  made = false
  /** The disk's epoch at which the model knew all that the folder holds. */
  completeAt?: number

  constructor(readonly backing?: Backing) {}

  /** What it holds, sorted by name. */
  entries(): [string, Entry][] {
    const names = new Set([...this.children.keys(), ...(this.backing?.files.list(this.backing.path) ?? [])])
    return [...names].sort().flatMap((name): [string, Entry][] => {
      const entry = this.children.has(name) ? this.children.get(name) : this.real(name)
      return entry && !(entry instanceof Unknown) ? [[name, entry]] : []
    })
  }

  /** The real file or folder at a path below this one. */
  real(below: string): Entry | Unknown | undefined {
    if (!this.backing) return undefined
    const backing = { files: this.backing.files, path: realPath(this.backing.path, below) }
    const kind = backing.files.kind(backing.path)
    if (kind === 'directory') return new Folder(backing)
    return kind === 'file' ? { kind, content: new RealContent(backing), fidelity: 'exact' } : kind
  }

  /** Files are never changed in place, so a copy shares them. Real files are not read. */
  copy(): Folder {
    const copy = new Folder(this.backing)
    copy.made = true
    for (const [name, entry] of this.children) copy.children.set(name, entry instanceof Folder ? entry.copy() : entry)
    return copy
  }
}

export type Entry = FileEntry | Folder | Link

/** On Windows the first name of a path is its drive. */
export const realPath = (folder: string, below: string): string =>
  folder === '/' && /^[A-Za-z]:(\/|$)/.test(below) ? below : join(folder, below)

export class RealContent extends LazyContent {
  constructor(private readonly backing: Backing) {
    super()
  }

  protected make(): string | Unknown {
    return this.backing.files.read(this.backing.path) ?? new Unknown(`the content of ${this.backing.path}`)
  }
}

export class Archive extends LazyContent {
  constructor(readonly folder: Folder) {
    super()
  }

  protected make(): Unknown {
    return new Unknown('the bytes of an archive')
  }
}

/** What the tasks that made a file had read, the latest first. */
export function readsOf(file: FileEntry): Read[] {
  const reads: Read[] = []
  for (let origin = file.origin; origin; origin = origin.previous) for (const read of origin.reads) reads.push(read)
  return reads
}

/** Each entry below a folder with its path from there, parents first. */
export function* walk(folder: Folder, prefix = ''): Generator<[string, Entry]> {
  for (const [name, entry] of folder.entries()) {
    yield [prefix + name, entry]
    if (entry instanceof Folder) yield* walk(entry, `${prefix}${name}/`)
  }
}
