import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { decodeText, shorten } from '../../../simulator/base/text'
import { call, defineFeature, type Client } from '../api'
import { writeAtomically } from '../store'
import { courseAt } from '../training/course'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { packBundle } from './archive'
import { courseBundle, draftBundle, type Draft } from './export'
import { openBundle } from './open'

const MAX_SHOWN_CHARACTERS = 500_000

const draftSchema = z.object({
  workspace: workspaceId,
  keepSecrets: z.boolean(),
  replaceNames: z.boolean(),
  overlay: z.record(absolutePath, z.string()),
})

/** Each window's latest, so that what is saved is the very bundle that it showed. */
const drafts = new WeakMap<Client, Promise<Draft>>()

function draftOf(client: Client): Promise<Draft> {
  const draft = drafts.get(client)
  if (!draft) throw new InputError('The bundle is no longer at hand. Export it again.')
  return draft
}

export const feature = defineFeature('bundles', () => ({
  draft: call(draftSchema, async ({ workspace, ...options }, client) => {
    drafts.set(client, draftBundle(getWorkspace(workspace), options))
    return (await draftOf(client)).preview
  }),
  /** One file of the draft, as it will be sent. */
  text: call(z.string(), async (name, client) => {
    const file = (await draftOf(client)).bundle.files.find((candidate) => candidate.name === name)
    return shorten(decodeText(file?.bytes ?? new Uint8Array()), MAX_SHOWN_CHARACTERS)
  }),
  save: call(absolutePath, async (path, client) =>
    writeAtomically(path, await packBundle((await draftOf(client)).bundle)),
  ),
  discard: call(z.void(), (_, client) => void drafts.delete(client)),
  saveCourse: call(z.object({ course: z.string(), path: absolutePath }), async ({ course, path }) =>
    writeAtomically(path, await packBundle(courseBundle(courseAt(course).folder))),
  ),
  open: call(absolutePath, openBundle),
}))

declare module '../api' {
  interface Features {
    bundles: typeof feature
  }
}
