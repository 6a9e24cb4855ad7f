import { InputError, LimitError } from '../../../simulator/base/errors'
import { encodeExactly } from '../../../simulator/base/exact-text'
import { isInside, join, relativeTo } from '../../../simulator/base/paths'
import { diskFiles } from '../disk-files'
import { FORMAT, MAX_BYTES, MAX_ENTRIES, staysInside, TOO_LARGE, TREE } from './bundle'
import type { Bundle, BundledFile, BundledWorkspace } from './bundle'

export type Part = 'tree' | 'inventory' | 'site' | 'recordings' | 'history'

export interface CollectedFile extends BundledFile {
  readonly part: Part
}

/** Version control keeps old passwords, and logs and editors' backups keep new ones. No prediction reads any of it. */
const CLUTTER =
  /^(?:\.git|\.hg|\.svn|\.tox|\.ssh|__pycache__|node_modules)$|\.(?:pyc|retry|log(?:[.-]\d+)?|sw[a-p]|phasecast)$|~$/

/** The files of a bundle, as they are gathered from the disk. */
export class Collection {
  readonly leftOut: string[] = []
  private readonly files = new Map<string, CollectedFile>()
  private readonly links: Record<string, string> = {}
  private readonly emptyFolders: string[] = []
  private bytes = 0

  /** @param overlay text that stands in for files on disk */
  constructor(private readonly overlay: Readonly<Record<string, string>> = {}) {}

  /** Gives the name. A file that has it already is replaced. */
  add(part: Part, name: string, path: string): string {
    const unsaved = Object.hasOwn(this.overlay, path) ? encodeExactly(this.overlay[path]!) : undefined
    this.bytes += unsaved?.length ?? diskFiles.size(path)
    if (this.bytes > MAX_BYTES || this.files.size >= MAX_ENTRIES) {
      throw new LimitError(`The bundle would be ${TOO_LARGE}. It had got as far as ${path}.`)
    }
    const bytes = unsaved ?? diskFiles.read(path)
    if (!bytes) throw new InputError(`There is no file ${path}.`)
    if (!staysInside(name)) throw new InputError(`${path} has a name that a bundle cannot hold.`)
    this.files.set(name, { part, name, bytes, executable: diskFiles.isExecutable(path) })
    return name
  }

  /** A link within the tree is kept as one. What any other leads to is copied, if `followOutside`. */
  addTree(folder: string, followOutside: boolean): void {
    const root = diskFiles.realPath(folder)
    const walk = (path: string, name: string, above: readonly string[]): void => {
      const [real, kind] = [diskFiles.realPath(path), diskFiles.kind(path)]
      const target = isInside(root, real) && join(TREE, relativeTo(root, real))
      const isClutter = relativeTo(root, target ? real : name)
        .split('/')
        .some((part) => CLUTTER.test(part))
      if (!kind || isClutter || (!target && !followOutside) || above.some((up) => !target && isInside(real, up))) {
        this.leftOut.push(name)
      } else if (target && target !== name) this.links[name] = target
      else if (kind === 'file') this.add('tree', name, real)
      else {
        const before = this.files.size
        for (const entry of diskFiles.list(real)) walk(join(real, entry), join(name, entry), [...above, real])
        if (this.files.size === before) this.emptyFolders.push(name)
      }
    }
    walk(root, TREE, [])
  }

  bundle(workspace?: BundledWorkspace): Bundle<CollectedFile> {
    const { links, emptyFolders } = this
    return { manifest: { ...FORMAT, links, emptyFolders, workspace }, files: [...this.files.values()] }
  }
}
