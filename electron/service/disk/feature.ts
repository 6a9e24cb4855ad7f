import { readdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { call, defineFeature } from '../api'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { receiveUpload, removeUnusedUploads, uploadSchema } from './uploads'

export interface Listing {
  readonly folder: string
  readonly parent: string
  /** What the path that was asked for is. */
  readonly asked: { readonly path: string; readonly kind?: 'file' | 'directory' }
  readonly entries: readonly { readonly name: string; readonly path: string; readonly isFolder: boolean }[]
}

const nearestFolder = (path: string): string =>
  diskFiles.kind(path) === 'directory' || dirname(path) === path ? path : nearestFolder(dirname(path))

/** A path as people type or paste it: Windows' "Copy as path" adds quotes, and `~` is the home folder. */
const typedPath = (typed: string): string =>
  toSimulatorPath(
    resolve(
      homedir(),
      typed
        .trim()
        .replace(/^(["'])(.*)\1$/, '$2')
        .replace(/^~(?=$|[/\\])/, '.'),
    ),
  )

async function list(typed: string): Promise<Listing> {
  const path = typedPath(typed)
  const folder = nearestFolder(path)
  const entries = (await readdir(folder))
    .map((name) => ({ name, path: toSimulatorPath(join(folder, name)) }))
    .map((entry) => ({ ...entry, isFolder: diskFiles.kind(entry.path) === 'directory' }))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name))
  return { folder, parent: dirname(folder), asked: { path, kind: diskFiles.kind(path) }, entries }
}

/** The service's disk, for a window in a browser, which has no native dialogs and may be on another machine. */
export const feature = defineFeature('disk', () => {
  // There may be none, or the folder may be read-only.
  removeUnusedUploads().catch(() => undefined)
  return {
    list: call(z.string(), list),
    locate: call(z.string(), (typed): Listing['asked'] => {
      const path = typedPath(typed)
      return { path, kind: diskFiles.kind(path) }
    }),
    upload: call(uploadSchema, receiveUpload),
  }
})

declare module '../api' {
  interface Features {
    disk: typeof feature
  }
}
