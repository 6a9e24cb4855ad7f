import type { Contribution } from '../workspaces'
import { scriptOutputs } from './outputs'

/** The output stands in for the script, so the group_vars and host_vars beside that still apply. */
export const contribute: Contribution = (request, { id }) =>
  scriptOutputs.has(id) ? { ...request, overlay: { ...request.overlay, ...scriptOutputs.get(id) } } : request
