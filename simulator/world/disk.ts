import { basename, dirname, isInside, join, resolveFrom } from '../base/paths'
import { Unknown } from '../values'
import { Folder, realPath, type Entry, type FileEntry, type Link, type RealFiles } from './entries'

/**
 * No such file in the model. That is `sure` where the model knows the whole folder, `likely` where a package or a
 * program may have put the file there, and `unknown` on a control host that is elsewhere.
 */
export interface Absence {
  readonly kind: 'absent'
  readonly certainty: 'sure' | 'likely' | 'unknown'
  /** The control host lacks it now, but packages and services that a run adds to that host may put it there. */
  readonly onlySoFar?: boolean
}

const SURE: Absence = { kind: 'absent', certainty: 'sure' }
const LIKELY: Absence = { kind: 'absent', certainty: 'likely' }
const UNKNOWN: Absence = { kind: 'absent', certainty: 'unknown' }
const SO_FAR: Absence = { ...LIKELY, onlySoFar: true }
/** Where packages put their files. */
export const SYSTEM_FOLDERS = /^\/(etc|usr|var(?!\/(tmp|folders))|run|lib|lib64|bin|sbin|proc|sys|dev)(\/|$)/
const LINK_LIMIT = 16

const namesOf = (path: string): string[] => path.split('/').filter(Boolean)

/** One host's virtual files. Paths are absolute and normal. */
export class Disk {
  private readonly root: Folder
  private readonly doubted = new Set<string>()
  private epoch = 0
  private temporaries = 0

  /** @param real what lies under the virtual files, on the control host */
  constructor(real?: RealFiles) {
    this.root = new Folder(real && { files: real, path: '/' })
  }

  /** Follows links. An empty path names nothing. */
  find(path: string): FileEntry | Folder | Absence {
    if (path === '') return SURE
    const found = this.lookUp(this.resolve(path))
    return found.kind === 'link' ? SURE : found
  }

  file(path: string): FileEntry | undefined {
    const found = this.find(path)
    return found.kind === 'file' ? found : undefined
  }

  exists(path: string): boolean {
    return this.find(path).kind !== 'absent'
  }

  link(path: string): Link | undefined {
    const found = this.lookUp(join(this.resolve(dirname(path)), basename(path)))
    return found.kind === 'link' ? found : undefined
  }

  /** Makes the parents too. A file is written through a link, and a folder is merged into one that is there. */
  put(path: string, entry: Entry): void {
    const place = entry.kind === 'link' ? path : this.resolve(path)
    if (entry instanceof Folder && this.find(place).kind === 'directory') {
      for (const [name, child] of entry.entries()) this.put(join(place, name), child)
    } else this.folderAt(dirname(place)).children.set(basename(place), entry instanceof Folder ? entry.copy() : entry)
  }

  /** Makes the parents too. */
  makeFolder(path: string): Folder {
    const isNew = this.find(path).kind !== 'directory'
    const folder = this.folderAt(this.resolve(path))
    folder.made ||= isNew
    return folder
  }

  /** A folder that is known to hold only what the model puts there. */
  makeEmptyFolder(path: string): void {
    const folder = new Folder()
    folder.made = true
    folder.completeAt = this.epoch
    this.folderAt(this.resolve(dirname(path))).children.set(basename(path), folder)
  }

  /** Whether there was something to remove. Afterwards it is sure that nothing is there. */
  remove(path: string): boolean {
    const existed = this.link(path) !== undefined || this.exists(path)
    if (existed || this.exists(dirname(path)))
      this.folderAt(this.resolve(dirname(path))).children.set(basename(path), null)
    return existed
  }

  /** Stands for the random part of a temporary name, and is the same in every prediction. */
  temporaryName(length: number): string {
    return (++this.temporaries).toString(36).padStart(length, 'x')
  }

  /** Something that the model does not follow may have written in this folder or, with none, in any. */
  doubt(folder?: string): void {
    if (folder === undefined) this.epoch++
    else this.doubted.add(folder)
  }

  /** Whether something ran that may have written anywhere. */
  get isInDoubt(): boolean {
    return this.epoch > 0
  }

  /** The paths that exist and match a pattern with `*` and `?`. */
  glob(pattern: string): string[] {
    if (!/[*?]/.test(pattern)) return this.exists(pattern) ? [pattern] : []
    const name = globPattern(basename(pattern))
    return this.glob(dirname(pattern)).flatMap((parent) => {
      const folder = this.find(parent)
      if (folder.kind !== 'directory') return []
      return folder.entries().flatMap(([child]) => (name.test(child) ? [join(parent, child)] : []))
    })
  }

  private resolve(path: string, depth = 0): string {
    const names = namesOf(path)
    let folder = this.root
    for (const [index, name] of names.entries()) {
      const entry = folder.children.get(name)
      if (entry?.kind === 'link' && depth < LINK_LIMIT) {
        const target = resolveFrom(`/${names.slice(0, index).join('/')}`, entry.target)
        return this.resolve(join(target, ...names.slice(index + 1)), depth + 1)
      }
      if (entry?.kind !== 'directory') break
      folder = entry
    }
    return path
  }

  private lookUp(path: string): Entry | Absence {
    const names = namesOf(path)
    let entry: Entry = this.root
    let made = false
    for (const [index, name] of names.entries()) {
      if (entry.kind !== 'directory') return SURE
      made ||= entry.made
      const child: Entry | null | undefined = entry.children.get(name)
      if (child === null) return this.unlessDoubted(path)
      if (!child) {
        // The whole path is asked for at once, since the folders above a readable file need not be readable.
        const real = entry.real(names.slice(index).join('/'))
        if (real instanceof Unknown) return made ? LIKELY : UNKNOWN
        if (!real && entry.backing && SYSTEM_FOLDERS.test(path) && this.unlessDoubted(path) === SURE) return SO_FAR
        return real ?? (entry.backing || entry.completeAt === this.epoch ? this.unlessDoubted(path) : LIKELY)
      }
      entry = child
    }
    return entry
  }

  private unlessDoubted(path: string): Absence {
    for (const folder of this.doubted) if (isInside(folder, path)) return LIKELY
    return SURE
  }

  private folderAt(path: string): Folder {
    let folder = this.root
    for (const name of namesOf(path)) {
      const child = folder.children.get(name)
      if (child?.kind === 'directory') {
        folder = child
        continue
      }
      const backing = child === undefined ? folder.backing : undefined
      const next = new Folder(backing && { files: backing.files, path: realPath(backing.path, name) })
      next.completeAt = child === null ? this.epoch : folder.completeAt
      folder.children.set(name, next)
      folder = next
    }
    return folder
  }
}

/** A shell pattern as a regular expression. */
export const globPattern = (pattern: string): RegExp =>
  new RegExp(
    `^${pattern.replace(/\[!?[\w.-]+\]|[^\w]/g, (part) => {
      if (part.length > 1) return part.replace('[!', '[^')
      return part === '*' ? '.*' : part === '?' ? '.' : `\\${part}`
    })}$`,
    's',
  )
