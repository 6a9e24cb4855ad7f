import type { Contribution } from '../workspaces'
import { listAttempts, recordingOf } from './history'

/** Every real run that is over feeds the next prediction, once. */
export const contribute: Contribution = (request, workspace) => {
  const given = request.recordings ?? []
  const own = listAttempts(workspace.id)
    .filter(
      ({ origin, result, source = '' }) => origin !== 'simulated' && result?.resultCount && !given.includes(source),
    )
    .flatMap((attempt) => recordingOf(attempt) ?? [])
  return { ...request, recordings: [...given, ...own] }
}
