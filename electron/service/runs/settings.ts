import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import type { Document } from '../store'
import { workspaceDocument } from '../workspaces/store'

const PORT = 'The port is a number from 1 to 65535'
const line = z.string().regex(/^[^\n\0]*$/, 'Write it on one line')

/** Options of ansible-playbook that leave what it runs alone, so that a phase still means the same. */
export const optionsSchema = z.object({
  verbosity: z.number().int().min(0).max(4).default(0),
  askPass: z.boolean().default(false),
  askBecomePass: z.boolean().default(false),
  askVaultPass: z.boolean().default(false),
  /** These two are paths on the control host. */
  vaultPasswordFile: line.default(''),
  privateKey: line.default(''),
  /** Each as `--vault-id` takes it. */
  vaultIds: z.array(line).default([]),
  user: line.default(''),
})
export type RunOptions = z.infer<typeof optionsSchema>

export const hostSchema = z.object({
  /** As ssh takes it: `user@host`, or a name from the user's SSH config. */
  destination: z
    .string()
    .trim()
    .regex(/^(?!-)[\w.@:%[\]\\-]*$/, 'Write the control host as host or user@host')
    .default(''),
  port: z.number(PORT).int(PORT).min(1, PORT).max(65535, PORT).optional(),
  /** For `ssh -F`, in place of the user's own config. */
  sshConfig: line.default(''),
  /** Where the playbooks are on the control host. */
  tree: line.min(1, 'Say where the playbooks are').default('/usr/share/ansible/openshift-ansible'),
  /** Where Phasecast keeps its files there. */
  folder: line.min(1, "Name a folder for Phasecast's files").default('~/.phasecast'),
  /** The folder that holds ansible-playbook, where it is not on the PATH. This one applies on this machine too. */
  ansibleFolder: line.default(''),
})
export type HostSettings = z.infer<typeof hostSchema>

/** For settings as a user typed them. */
export function checkedHost(typed: unknown): HostSettings {
  const checked = hostSchema.safeParse(typed)
  if (checked.success) return checked.data
  throw new InputError(`${checked.error.issues[0]!.message}.`)
}

const schema = z.object({
  host: hostSchema,
  options: optionsSchema,
  /** What the control host elsewhere last answered. */
  ansibleVersion: z.string().optional(),
})
export type RunSettings = z.infer<typeof schema>

/** These name programs to start, so they are this user's own: they never travel in a bundle. */
export const runSettings = (workspace: string): Document<RunSettings> =>
  workspaceDocument(workspace, 'control-host', {
    version: 1,
    schema,
    empty: () => schema.parse({ host: {}, options: {} }),
  })
