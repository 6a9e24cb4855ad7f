import { basename, join } from '../../base/paths'
import { regexMatch } from '../../values'
import { globPattern } from '../disk'
import { walk } from '../entries'
import type { ModuleResult } from '../model'
import type { HostTask } from '../task'
import { describe } from './files'

export function find(task: HostTask): ModuleResult {
  const { args } = task
  args.required('paths', 'path', 'name')
  const kind = args.choice('file_type', ['any', 'directory', 'file', 'link']) ?? 'file'
  const [patterns, excludes] = [args.texts('patterns', 'pattern'), args.texts('excludes', 'exclude')]
  const matches = (name: string, pattern: string): boolean =>
    args.flag('use_regex') ? regexMatch(pattern, name) !== null : globPattern(pattern).test(name)
  const isWanted = (name: string): boolean =>
    (args.flag('hidden') === true || !name.startsWith('.')) &&
    (patterns.length === 0 || patterns.some((pattern) => matches(name, pattern))) &&
    !excludes.some((pattern) => matches(name, pattern))
  if (args.raw('age', 'size', 'contains') !== undefined) task.guess()

  const files: ModuleResult[] = []
  let examined = 0
  for (const path of args.texts('paths', 'path', 'name').map((text) => task.path(text))) {
    const folder = task.disk.find(path)
    if (folder.kind !== 'directory') continue
    for (const [below, entry] of args.flag('recurse') ? walk(folder) : folder.entries()) {
      examined++
      if ((kind !== 'any' && kind !== entry.kind) || !isWanted(basename(below))) continue
      if (below.split('/').length > Number(args.text('depth') ?? Infinity)) continue
      files.push(entry.kind === 'link' ? { path: join(path, below), islnk: true } : describe(join(path, below), entry))
    }
  }
  return { changed: false, files, matched: files.length, examined, msg: '' }
}
