import type { Step } from '../../engine'
import { textOf, walk, type FileEntry, type ModelWorld } from '../../world'
import { withoutTemporaryNames } from './effects'

export interface StaleFile {
  readonly host: string
  readonly path: string
  /** As the first attempt left it, and as a fresh install would now make it. */
  readonly kept: FileEntry
  readonly wanted: FileEntry
}

const TEMPORARY = /^\/(tmp|var\/tmp)\/(?!.*\/etc\/)/

function textIn(file: FileEntry | undefined): string | undefined {
  const text = file && textOf(file.content)
  return typeof text === 'string' ? withoutTemporaryNames(text) : undefined
}

interface Worlds {
  /** A fresh install of the inventory as it was, and as it is. */
  readonly old: ModelWorld
  readonly fresh: ModelWorld
  /** The earlier attempts, and then the edited inventory on the same hosts. */
  readonly again: ModelWorld
}

/** The files that the edit would change on fresh hosts, and that a second attempt leaves as they were. */
export function staleFiles(
  { old, fresh, again }: Worlds,
  hosts: Iterable<string>,
  hasRun: (step: Step) => boolean,
): StaleFile[] {
  const stale: StaleFile[] = []
  for (const host of hosts) {
    const top = fresh.machine(host).disk.find('/')
    for (const [name, wanted] of top.kind === 'directory' ? walk(top) : []) {
      const path = `/${name}`
      if (wanted.kind !== 'file' || !wanted.origin || !hasRun(wanted.origin.step) || TEMPORARY.test(path)) continue
      const [kept, was] = [again, old].map((world) => world.machine(host).disk.file(path))
      const isKept = textIn(kept) !== undefined && textIn(kept) === textIn(was)
      if (kept && isKept && textIn(wanted) !== undefined && textIn(kept) !== textIn(wanted))
        stale.push({ host, path, kept, wanted })
    }
  }
  return stale
}
