import { z } from 'zod'
import { attemptSchema } from '../runs/attempt'
import { settingsSchema } from '../workspaces/workspace'

export const FORMAT = { format: 'phasecast-bundle', version: 1 } as const
export const MANIFEST = 'bundle.json'
/** The folder of the playbooks, or of a course. Only here may there be links. */
export const TREE = 'tree'

export const MAX_BYTES = 512 * 1024 ** 2
export const MAX_ENTRIES = 100_000
export const TOO_LARGE = 'more than 512 MiB or 100,000 files'

/** Whether a name stays below the folder that it is joined to, on every system. */
export const staysInside = (name: string): boolean =>
  !/^[A-Za-z]:|[\\\0]/.test(name) && name.split('/').every((part) => !['', '.', '..'].includes(part))

const name = z.string().refine(staysInside, { error: ({ input }) => `the path ${input} leads outside the bundle` })

const workspaceSchema = settingsSchema
  .pick({ name: true, ansibleVersion: true, silenced: true, fixedOnHost: true })
  .extend({
    playbook: name,
    inventories: z.array(name).min(1),
    recordings: z.array(name),
    facts: z.array(name),
    images: name.optional(),
    packages: name.optional(),
    /** Oldest first. The folder holds the attempt's recording, and its inventory as it then was. */
    history: z.array(z.object({ folder: name, attempt: attemptSchema.required({ result: true }) })),
  })

export const manifestSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version),
  /** Each symbolic link, and the real path that it leads to. Both are names in the bundle. */
  links: z.record(z.string(), z.string()),
  emptyFolders: z.array(name),
  /** Without it, the tree is a course. */
  workspace: workspaceSchema.optional(),
})

export type Manifest = z.infer<typeof manifestSchema>
export type BundledWorkspace = z.infer<typeof workspaceSchema>

export interface BundledFile {
  readonly name: string
  readonly bytes: Uint8Array
  readonly executable: boolean
}

/** A whole bundle, in memory. */
export interface Bundle<File extends BundledFile = BundledFile> {
  readonly manifest: Manifest
  readonly files: readonly File[]
}
