import type { Contribution } from '../workspaces'
import { listAttempts, recordingOf } from './history'
import { runSettings } from './settings'

/** Every real run that is over feeds the next prediction, once, and so does the control host's version of Ansible. */
export const contribute: Contribution = (request, workspace) => {
  const given = request.recordings ?? []
  const own = listAttempts(workspace.id)
    .filter(
      ({ origin, result, source = '' }) =>
        origin !== 'simulated' && (result?.resultCount || result?.stoppedAt) && !given.includes(source),
    )
    .flatMap((attempt) => recordingOf(attempt) ?? [])
  const answered = workspace.controlHost === 'elsewhere' ? runSettings(workspace.id).read().ansibleVersion : undefined
  return { ...request, recordings: [...given, ...own], ansibleVersion: request.ansibleVersion ?? answered }
}
