import type { Contribution } from '../workspaces'
import { vaultPasswords } from './passwords'

export const contribute: Contribution = (request, { id }) => ({ ...request, vaultPasswords: vaultPasswords.get(id) })
