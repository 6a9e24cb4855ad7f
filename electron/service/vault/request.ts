import type { Contribution } from '../workspaces'
import { passwordsOf } from './passwords'

export const contribute: Contribution = (request, workspace) => ({ ...request, vaultPasswords: passwordsOf(workspace) })
