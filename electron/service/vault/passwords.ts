import type { Workspace } from '../workspaces'
import { configuredPasswords } from './password-files'

/** By workspace. They live in this process's memory, and are never stored or sent back to the window. */
export const typedPasswords = new Map<string, readonly string[]>()

/** A tree from someone else does not get to name a file of this machine for a password. */
export const passwordsOf = ({ id, root, controlHost, untrusted }: Workspace): string[] => [
  ...(typedPasswords.get(id) ?? []),
  ...(controlHost === 'here' && !untrusted ? configuredPasswords(root) : []),
]
