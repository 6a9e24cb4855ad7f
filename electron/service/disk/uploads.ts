import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { toSimulatorPath } from '../disk-files'
import { dataFolder, makePrivateFolder } from '../store'

export const uploadSchema = z.object({
  /** The same for each piece of one file. */
  id: z.uuid(),
  name: z.string().regex(/^(?!\.\.?$)[^/\\:\0]{1,200}$/),
  base64: z.string(),
})

/** A browser does not tell where a dropped file is, so it sends a copy, piece by piece. Gives the copy's path. */
export async function receiveUpload({ id, name, base64 }: z.infer<typeof uploadSchema>): Promise<string> {
  const path = join(makePrivateFolder(join(dataFolder(), 'dropped', id)), name)
  await appendFile(path, Buffer.from(base64, 'base64'), { mode: 0o600 })
  return toSimulatorPath(path)
}
