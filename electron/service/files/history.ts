import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { encodeExactly } from '../../../simulator/base/exact-text'
import { makePrivateFolder, StoreError, writeAtomically, type Document } from '../store'
import { workspaceDocument, workspaceFolder } from '../workspaces'
import { hashOf, readDiskFile } from './disk-file'

const VERSIONS_A_FILE = 200

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/)

const versionSchema = z.object({
  path: z.string(),
  hash: hashSchema,
  time: z.iso.datetime(),
  /** `found` on disk, `saved` by the user, or unsaved text that was `discarded`. */
  reason: z.enum(['found', 'saved', 'discarded']),
})
export type Version = z.infer<typeof versionSchema>

const historyOf = (workspace: string): Document<{ versions: Version[] }> =>
  workspaceDocument(workspace, 'history', {
    version: 1,
    schema: z.object({ versions: z.array(versionSchema) }),
    empty: () => ({ versions: [] }),
  })

const contentPath = (workspace: string, hash: string): string => join(workspaceFolder(workspace), 'history', hash)

/** Newest first. */
export const listVersions = (workspace: string): Version[] => historyOf(workspace).read().versions

export function readVersion(workspace: string, hash: string): string {
  const stored = readDiskFile(contentPath(workspace, hash))
  if (stored.hash !== hash) throw new StoreError('The stored copy of this version is missing or damaged.')
  return stored.text
}

export async function keepVersion(
  workspace: string,
  path: string,
  text: string,
  reason: Version['reason'],
): Promise<void> {
  const bytes = encodeExactly(text)
  const hash = hashOf(bytes)
  const onDisk = listVersions(workspace).find((version) => version.path === path && version.reason !== 'discarded')
  if (onDisk?.hash === hash) return
  await historyOf(workspace).update((history) => {
    makePrivateFolder(dirname(contentPath(workspace, hash)))
    writeAtomically(contentPath(workspace, hash), bytes)
    history.versions.unshift({ path, hash, time: new Date().toISOString(), reason })
    // The very first version stays, since that is the file as it was before Phasecast touched it.
    const dropped = history.versions.filter((version) => version.path === path).slice(VERSIONS_A_FILE - 1, -1)
    history.versions = history.versions.filter((version) => !dropped.includes(version))
    for (const old of dropped) {
      if (!history.versions.some((kept) => kept.hash === old.hash))
        rmSync(contentPath(workspace, old.hash), { force: true })
    }
  })
}
