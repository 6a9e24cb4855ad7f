import type { Contribution } from '../workspaces'

/** An exercise's commands are shown as run on this machine, while its story may put the control host elsewhere. */
export const contribute: Contribution = async (request, { id, origin }) => {
  if (origin !== 'exercise') return request
  const { sessionIn } = await import('./session')
  return { ...request, controlHost: sessionIn(id).exercise.controlHost }
}
