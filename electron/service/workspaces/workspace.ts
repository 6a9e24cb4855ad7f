import { isAbsolute } from 'node:path'
import { z } from 'zod'
import { toSimulatorPath } from '../disk-files'

/** Safe as a folder's name. */
export const workspaceId = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/)

export const absolutePath = z.string().refine(isAbsolute, 'The path must be absolute').overwrite(toSimulatorPath)

/** What the user, or whatever makes a workspace, chooses. */
export const settingsSchema = z.object({
  name: z.string().trim().min(1).max(200),
  /** `lab`, `site`, or the name of the feature that made it, such as `bundle` or `exercise`. */
  origin: z.string(),
  /** The playbook tree. */
  root: absolutePath,
  playbook: absolutePath,
  inventories: z.array(absolutePath).min(1),
  /** The tree came from someone else. It is simulated in closer confinement, and never run, until this is cleared. */
  untrusted: z.boolean().optional(),
  controlHost: z.enum(['here', 'elsewhere']),
  ansibleVersion: z
    .string()
    .regex(/^\d+\.\d+(\.\d+){0,2}$/, 'Write the version as 2.9.13')
    .optional(),
  /** Recordings and logs that the user brought, oldest first. */
  recordings: z.array(absolutePath),
  facts: z.array(absolutePath),
  images: absolutePath.optional(),
  packages: absolutePath.optional(),
  /** The reason for each silenced finding, by its key. */
  silenced: z.record(z.string(), z.string()),
  fixedOnHost: z.array(z.string()),
})

export const workspaceSchema = settingsSchema.extend({ id: workspaceId, openedAt: z.iso.datetime() })

export type Settings = z.infer<typeof settingsSchema>
export type Workspace = z.infer<typeof workspaceSchema>

/** A new workspace needs no more than this. */
export const newWorkspaceSchema = settingsSchema.partial().required({ root: true, playbook: true, inventories: true })
export type NewWorkspace = z.infer<typeof newWorkspaceSchema>
