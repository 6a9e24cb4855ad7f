import { createHash } from 'node:crypto'
import { dirname, join } from '../../base/paths'
import { Unknown } from '../../values'
import { ModuleFailure } from '../arguments'
import { textOf, type Content } from '../content'
import { SYSTEM_FOLDERS } from '../disk'
import type { FileEntry, Folder } from '../entries'
import type { Module, ModuleResult } from '../model'
import { makeTemporary, sourceAt } from '../shell/files'
import type { HostTask } from '../task'

const STATES = ['absent', 'directory', 'file', 'hard', 'link', 'touch'] as const

/** A numeric mode as four octal digits. Symbolic modes are not followed. */
export function modeOf(task: HostTask): string | undefined {
  const mode = task.args.raw('mode')
  if (typeof mode === 'number') return mode.toString(8).padStart(4, '0')
  return typeof mode === 'string' && /^[0-7]+$/.test(mode) ? mode.padStart(4, '0') : undefined
}

export function checksum(content: Content, algorithm = 'sha1'): string | Unknown {
  const text = textOf(content)
  return typeof text === 'string' ? createHash(algorithm).update(text).digest('hex') : text
}

/** What `stat` and `find` say of a file or folder. */
export function describe(path: string, entry: FileEntry | Folder): ModuleResult {
  const isdir = entry.kind === 'directory'
  const text = isdir
    ? undefined
    : entry.fidelity === 'partial'
      ? new Unknown(`the size of ${path}`)
      : textOf(entry.content)
  return {
    path,
    isdir,
    isreg: !isdir,
    ...{ islnk: false, isblk: false, ischr: false, isfifo: false, issock: false },
    mode: entry.mode ?? (isdir ? '0755' : '0644'),
    size: typeof text === 'string' ? Buffer.byteLength(text) : (text ?? 4096),
    ...{ uid: 0, gid: 0, pw_name: 'root', gr_name: 'root', readable: true, writeable: true },
    executable: isdir || /^.[1357]/.test(entry.mode ?? ''),
    mtime: new Unknown(`the time at which ${path} was changed`),
  }
}

function stat(task: HostTask): ModuleResult {
  const given = task.args.required('path', 'dest', 'name')
  const path = task.path(given)
  const link = task.args.flag('follow') ? undefined : task.disk.link(path)
  if (link) {
    const lnk_source = task.path(link.target, dirname(path))
    const kinds = { islnk: true, isdir: false, isreg: false }
    return { changed: false, stat: { exists: true, path, ...kinds, lnk_target: link.target, lnk_source } }
  }
  const found = task.disk.find(path)
  if (found.kind === 'absent') {
    if (found.certainty === 'sure' && task.call.local) task.computed()
    const fromPackage = SYSTEM_FOLDERS.test(path) && !task.world.options.model?.owns(path)
    if (found.certainty === 'likely' && (fromPackage || task.disk.isInDoubt) && !found.onlySoFar) task.guess()
    if (found.certainty !== 'unknown') return { changed: false, stat: { exists: false } }
    task.source = 'unknown'
    return { changed: false, stat: new Unknown(`whether the control host has ${path}`) }
  }
  const file = found.kind === 'file' ? found : undefined
  if (file?.fidelity === 'exact') task.computed()
  const algorithm = task.args.text('checksum_algorithm', 'checksum', 'checksum_algo')
  const wantsSum = file && (task.args.flag('get_checksum') ?? true)
  const sum = wantsSum ? checksum(task.contentOf(file, path), /^(md5|sha\d+)$/.exec(algorithm ?? '')?.[0]) : undefined
  return { changed: false, stat: { exists: true, ...describe(path, found), checksum: sum } }
}

function file(task: HostTask): ModuleResult {
  const { args, disk } = task
  const given = args.required('path', 'dest', 'name')
  const path = task.path(given)
  const found = disk.find(path)
  const implied = found.kind === 'directory' || args.flag('recurse') ? 'directory' : 'file'
  const state = args.choice('state', STATES) ?? implied
  const result = (changed: boolean): ModuleResult => ({ changed, path: given, dest: given, state })
  if (task.call.checkMode) return result((state === 'absent') === (found.kind !== 'absent'))
  if (state === 'absent') return result(disk.remove(path))
  if (state === 'link' || state === 'hard') return result(link(task, path, state))

  const mode = modeOf(task)
  if (state === 'directory') {
    if (found.kind === 'file' && found.fidelity !== 'partial')
      throw new ModuleFailure(`${path} already exists as a file`)
    const folder = disk.makeFolder(path)
    const changed = found.kind !== 'directory' || (mode !== undefined && mode !== folder.mode)
    folder.mode = mode ?? folder.mode
    return result(changed)
  }
  if (found.kind === 'directory') {
    if (state === 'touch') return result(true)
    throw new ModuleFailure(`file (${path}) is directory, cannot continue`)
  }
  if (state === 'touch' && !sourceAt(task, dirname(path))) {
    throw new ModuleFailure(`Error, could not touch target: [Errno 2] No such file or directory: '${path}'`)
  }
  const entry = state === 'touch' ? task.openOrCreate(path) : task.open(path)
  if (!entry) throw new ModuleFailure(`file (${path}) is absent, cannot continue`)
  if (found.kind === 'file') disk.put(path, { ...found, mode: mode ?? found.mode })
  else task.write(path, entry.content, { from: entry, mode })
  return result(state === 'touch' || (mode !== undefined && mode !== (entry.mode ?? '0644')))
}

function link(task: HostTask, path: string, state: 'link' | 'hard'): boolean {
  const target = task.args.text('src')
  if (target === undefined) throw new ModuleFailure('src and dest are required for creating links')
  const source = sourceAt(task, task.path(target, dirname(path)))
  if (!source && (state === 'hard' || !task.args.flag('force'))) {
    throw new ModuleFailure(`src file does not exist, use "force=yes" if you really want to create the link: ${target}`)
  }
  const changed = state === 'hard' ? task.disk.find(path) !== source : task.disk.link(path)?.target !== target
  task.disk.put(path, state === 'hard' && source ? source : { kind: 'link', target })
  return changed
}

function slurp(task: HostTask): ModuleResult {
  const given = task.args.required('src', 'path')
  const path = task.path(given)
  const folder = task.disk.find(dirname(path))
  // In a temporary folder a missing file is the work of a command that the model did not follow. Elsewhere, playbooks
  // often read a file to learn whether an earlier install left it.
  const isScratch = folder.kind === 'directory' && folder.completeAt !== undefined
  const entry = isScratch ? task.open(path) : task.disk.file(path)
  if (!entry && task.open(path)) task.guess()
  if (!entry) throw new ModuleFailure(`file not found: ${given}`)
  if (entry.fidelity === 'exact') task.computed()
  if (entry.fidelity === 'partial') task.source = 'unknown'
  const text = task.textOf(entry, path)
  const content = typeof text === 'string' ? Buffer.from(text).toString('base64') : text
  return { changed: false, content, encoding: 'base64', source: given }
}

function tempfile(task: HostTask): ModuleResult {
  const { args } = task
  const state = args.choice('state', ['file', 'directory']) ?? 'file'
  const name = `${args.text('prefix') ?? 'ansible.'}XXXXXXXX${args.text('suffix') ?? ''}`
  const path = makeTemporary(task, join(task.path(args.text('path') ?? '/tmp'), name), state === 'directory')
  return { changed: true, path, state }
}

/** The hash is salted, so the model writes a placeholder. */
function htpasswd(task: HostTask): ModuleResult {
  const path = task.path(task.args.required('path', 'dest', 'destfile'))
  const user = `${task.args.required('name', 'username')}:`
  const before = task.openOrCreate(path)
  const text = textOf(before.content)
  const others = typeof text === 'string' ? text.split(/^/m).filter((line) => !line.startsWith(user)) : []
  const after = others.join('') + (task.args.text('state') === 'absent' ? '' : `${user}$apr1$modelled\n`)
  task.write(path, after, { from: before, fidelity: 'modelled' })
  return { changed: after !== text }
}

export const FILE_MODULES: Readonly<Record<string, Module>> = { stat, file, slurp, tempfile, htpasswd }
