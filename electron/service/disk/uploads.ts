import { appendFile, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { toSimulatorPath } from '../disk-files'
import { dataFolder, makePrivateFolder } from '../store'
import { listWorkspaces } from '../workspaces'

const DAY_MS = 24 * 3600 * 1000

const droppedFolder = (): string => join(dataFolder(), 'dropped')

export const uploadSchema = z.object({
  /** The same for each piece of one file. */
  id: z.uuid(),
  name: z.string().regex(/^(?!\.\.?$)[^/\\:\0]{1,200}$/),
  base64: z.string(),
})

/** A browser does not tell where a dropped file is, so it sends a copy, piece by piece. Gives the copy's path. */
export async function receiveUpload({ id, name, base64 }: z.infer<typeof uploadSchema>): Promise<string> {
  const path = join(makePrivateFolder(join(droppedFolder(), id)), name)
  await appendFile(path, Buffer.from(base64, 'base64'), { mode: 0o600 })
  return toSimulatorPath(path)
}

/** A raw log may hold secrets, so a copy that no workspace names goes once it is a day old. */
export async function removeUnusedUploads(): Promise<void> {
  const ids = await readdir(droppedFolder())
  const { workspaces, unreadable } = listWorkspaces()
  if (unreadable.length > 0) return
  const named = JSON.stringify(workspaces)
  for (const folder of ids.filter((id) => !named.includes(id)).map((id) => join(droppedFolder(), id))) {
    if (Date.now() - (await stat(folder)).mtimeMs > DAY_MS) await rm(folder, { recursive: true })
  }
}
