import { AnsibleError } from '../../base/errors'
import { Unknown } from '../../values'
import { known, ModuleFailure, NeedsUnknown } from '../arguments'
import { textOf } from '../content'
import type { ModuleResult } from '../model'
import type { HostTask } from '../task'
import { modeOf } from './files'

/** What a module does about a file that is not there. */
export type IfMissing = 'create' | 'fail' | 'leave'

/** Edits the task's file as text. An edit that needs an unknown value leaves the content unknown. */
export function editFile(task: HostTask, ifMissing: IfMissing, edit: (text: string) => string): ModuleResult {
  const given = task.args.required('path', 'dest', 'destfile', 'name')
  const path = task.path(given)
  if (task.disk.find(path).kind === 'directory') throw new ModuleFailure(`Path ${given} is a directory !`, { rc: 256 })
  if (ifMissing === 'leave' && !task.disk.exists(path)) return { changed: false, msg: 'file not present' }
  const file = ifMissing === 'create' ? task.openOrCreate(path) : task.open(path)
  if (!file) throw new ModuleFailure(`Path ${given} does not exist !`, { rc: 257 })

  const before = textOf(file.content)
  let after: string | Unknown
  try {
    after = edit(known(before))
  } catch (thrown) {
    if (thrown instanceof AnsibleError) throw new ModuleFailure(`MODULE FAILURE: ${thrown.message}`, { rc: 1 })
    if (!(thrown instanceof NeedsUnknown)) throw thrown
    after = thrown.value
  }
  const mode = modeOf(task)
  const changed = after !== before || after instanceof Unknown || (mode !== undefined && mode !== (file.mode ?? '0644'))
  if (changed) task.write(path, after, { from: file, mode })
  return { changed, path: given, msg: '', backup: '' }
}

/** Each line with its line ending. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []

export const withEnding = (line: string): string => (line.endsWith('\n') ? line : `${line}\n`)
