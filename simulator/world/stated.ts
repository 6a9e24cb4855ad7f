import { isDict, type Value } from '../values'
import type { HostTask } from './task'

/** One entry of what is stated of the task's host, such as a service under `services`. The answer then rests on it. */
export function stated(task: HostTask, key: string, entry?: string): Value | undefined {
  const statement = task.world.options.site.statement(task.call.target, key)
  const whole = statement?.definition?.value
  const value = entry === undefined ? whole : isDict(whole) ? whole.get(entry) : undefined
  if (value === undefined) return undefined
  task.restOn([statement])
  task.computed()
  return value
}

/** A program that is stated to be there says nothing of what it prints, so only its absence is an answer. */
export function isStatedAbsent(task: HostTask, program: string): boolean {
  const programs = task.world.options.site.statement(task.call.target, 'programs')?.definition?.value
  return isDict(programs) && programs.get(program) === false && stated(task, 'programs', program) === false
}
