import { isDict, type Value } from '../values'
import type { HostTask } from './task'

/**
 * One entry of what is stated of the task's host, such as a service under `services`. A survey states much that is
 * sound, and that must not be blamed when a task which checks many things fails on another.
 */
export function stated(
  task: HostTask,
  key: string,
  entry?: string,
  isSound = (value: Value): boolean => value === true,
): Value | undefined {
  const statement = task.world.options.site.statement(task.call.target, key)
  const whole = statement?.definition?.value
  const value = entry === undefined ? whole : isDict(whole) ? whole.get(entry) : undefined
  if (value === undefined) return undefined
  if (!isSound(value)) task.restOn([statement])
  task.computed()
  return value
}

/** A program that is stated to be there says nothing of what it prints, so only its absence is an answer. */
export function isStatedAbsent(task: HostTask, program: string): boolean {
  const programs = task.world.options.site.statement(task.call.target, 'programs')?.definition?.value
  return isDict(programs) && programs.get(program) === false && stated(task, 'programs', program) === false
}
