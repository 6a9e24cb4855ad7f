import type { FileKind, Files } from '../base/files'
import { isInside, resolveFrom } from '../base/paths'
import { decodeText } from '../base/text'
import type { ControlHost } from '../engine/world'
import { Unknown } from '../values'
import { textOf } from './content'
import { Disk, type Absence } from './disk'
import type { FileEntry, Folder, RealFiles } from './entries'

export interface ControlOptions {
  readonly files: Files
  readonly root: string
  readonly inventoryFolders: readonly string[]
  readonly controlHost: 'here' | 'elsewhere'
  readonly environment?: Readonly<Record<string, string>>
  readonly workingFolder: string
}

/** The machine that runs Ansible: its real files, with what the run has written laid over them. */
export class Control implements ControlHost {
  readonly disk: Disk
  readonly workingFolder: string
  readonly home: string
  /** Undefined where the control host is elsewhere. */
  readonly variables?: Readonly<Record<string, string>>

  private readonly real: RealFiles

  /** @param earlier the same machine in an earlier run, whose writes now lie over this run's view of the real files */
  constructor(options: ControlOptions, earlier?: Control) {
    this.real = Object.assign(earlier?.real ?? {}, realFiles(options))
    this.disk = earlier?.disk ?? new Disk(this.real)
    this.workingFolder = options.workingFolder
    this.variables = options.controlHost === 'here' ? (options.environment ?? {}) : undefined
    this.home = this.variables?.HOME ?? '/root'
  }

  kind(path: string): FileKind | Unknown | undefined {
    const found = this.find(path)
    if (found.kind !== 'absent') return found.kind
    return found.certainty === 'sure' ? undefined : unknownFile(path)
  }

  read(path: string): string | Unknown | undefined {
    const found = this.find(path)
    if (found.kind === 'file') return found.fidelity === 'partial' ? unknownFile(path) : textOf(found.content)
    return found.kind === 'absent' && found.certainty !== 'sure' ? unknownFile(path) : undefined
  }

  list(path: string): readonly string[] {
    const found = this.find(path)
    return found.kind === 'directory' ? found.entries().map(([name]) => name) : []
  }

  environment(name: string): string | Unknown | undefined {
    return this.variables ? this.variables[name] : new Unknown(`the control host's environment variable ${name}`)
  }

  private find(path: string): FileEntry | Folder | Absence {
    const found = this.disk.find(path && resolveFrom(this.workingFolder, path))
    return found.kind === 'absent' && found.onlySoFar ? { kind: 'absent', certainty: 'sure' } : found
  }
}

const unknownFile = (path: string): Unknown => new Unknown(`the control host's file ${path}`)

function realFiles({ files, root, inventoryFolders, controlHost }: ControlOptions): RealFiles {
  const folders = [root, ...inventoryFolders].flatMap((folder) => [folder, files.realPath(folder)])
  const isAtHand = (path: string): boolean => controlHost === 'here' || folders.some((folder) => isInside(folder, path))
  return {
    kind: (path) => (isAtHand(path) ? files.kind(path) : unknownFile(path)),
    list: (path) => (isAtHand(path) ? files.list(path) : []),
    read(path) {
      const bytes = files.read(path)
      return bytes && decodeText(bytes)
    },
  }
}
