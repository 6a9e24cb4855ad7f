import { z } from 'zod'
import type { Document } from '../store'
import { workspaceDocument } from '../workspaces'

/** Unsaved text, and the hash of the file that it was made from. */
export const draftSchema = z.object({ text: z.string(), base: z.string().nullable() })
export type Draft = z.infer<typeof draftSchema>

export const draftsOf = (workspace: string): Document<{ files: Record<string, Draft> }> =>
  workspaceDocument(workspace, 'drafts', {
    version: 1,
    schema: z.object({ files: z.record(z.string(), draftSchema) }),
    empty: () => ({ files: {} }),
  })

export const setDraft = (workspace: string, path: string, draft: Draft | null): Promise<void> =>
  draftsOf(workspace).update(({ files }) => {
    if (draft) files[path] = draft
    else delete files[path]
  })
