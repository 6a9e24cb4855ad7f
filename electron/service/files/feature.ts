import { z } from 'zod'
import { call, defineFeature, type Client } from '../api'
import { describeError } from '../server/describe-error'
import { absolutePath, getWorkspace, inventoryFiles, inventoryFolders, workspaceId } from '../workspaces'
import { readDiskFile } from './disk-file'
import { draftSchema, draftsOf, setDraft } from './drafts'
import { hashSchema, keepVersion, listVersions, readVersion } from './history'
import { saveFile } from './save'
import { watchFiles } from './watch'

const file = z.object({ workspace: workspaceId, path: absolutePath })

/** All that a prediction reads, apart from the tree. None where the workspace cannot be read just now. */
function inputsOf(id: string): string[] {
  try {
    const workspace = getWorkspace(id)
    const { facts, recordings, images, packages } = workspace
    return [...inventoryFiles(workspace), ...facts, ...recordings, images, packages].filter(
      (path) => path !== undefined,
    )
  } catch {
    return []
  }
}

export const feature = defineFeature('files', (service) => {
  const watching = new WeakMap<Client, AbortController>()

  /** Trouble with our own store must not keep the user from their file. */
  const warn = (error: unknown): void => service.emit('notice', { tone: 'error', text: describeError(error) })

  return {
    list: call(workspaceId, (id) => {
      const workspace = getWorkspace(id)
      return { paths: inventoryFiles(workspace), folders: inventoryFolders(workspace) }
    }),

    /** For a file that is only looked at. */
    peek: call(absolutePath, readDiskFile),

    read: call(file, async ({ workspace, path }) => {
      const disk = readDiskFile(path)
      if (disk.hash) await keepVersion(workspace, path, disk.text, 'found').catch(warn)
      return disk
    }),

    save: call(file.extend(draftSchema.shape), async ({ workspace, path, ...draft }) => {
      const result = saveFile(path, draft)
      if (result.disk.hash)
        await keepVersion(workspace, path, result.disk.text, result.saved ? 'saved' : 'found').catch(warn)
      return result
    }),

    drafts: call(workspaceId, (id) => draftsOf(id).read().files),
    setDraft: call(file.extend({ draft: draftSchema.nullable() }), ({ workspace, path, draft }) =>
      setDraft(workspace, path, draft),
    ),

    versions: call(workspaceId, listVersions),
    version: call(z.object({ workspace: workspaceId, hash: hashSchema }), ({ workspace, hash }) =>
      readVersion(workspace, hash),
    ),
    keepDiscarded: call(file.extend({ text: z.string() }), ({ workspace, path, text }) =>
      keepVersion(workspace, path, text, 'discarded'),
    ),

    /** A window watches one workspace at a time, or none. */
    watch: call(workspaceId.optional(), (workspace, client) => {
      if (!watching.has(client)) client.onClose(() => watching.get(client)?.abort())
      watching.get(client)?.abort()
      const watch = new AbortController()
      watching.set(client, watch)
      if (!workspace) return
      void watchFiles(
        () => inputsOf(workspace),
        (paths) => client.emit('files.changed', { workspace, paths }),
        watch.signal,
      )
    }),
  }
})

declare module '../api' {
  interface Features {
    files: typeof feature
  }
  interface Events {
    'files.changed': { readonly workspace: string; readonly paths: readonly string[] }
  }
}
