import type { Contribution } from '../workspaces'
import { findExercise } from './course'
import { progressIn } from './progress'

/** An exercise's commands are shown as run on this machine, while its story may put the control host elsewhere. */
export const contribute: Contribution = (request, { id, origin }) => {
  const progress = origin === 'exercise' ? progressIn(id) : undefined
  return progress ? { ...request, controlHost: findExercise(progress).exercise.controlHost } : request
}
