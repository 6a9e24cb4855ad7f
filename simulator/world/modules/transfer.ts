import { basename, dirname, join } from '../../base/paths'
import { compileRegex, isDict, pyStr, Unknown, type Value } from '../../values'
import { ModuleFailure } from '../arguments'
import { concatenate, textOf, type Content } from '../content'
import { Archive, Folder, type FileEntry } from '../entries'
import type { Module, ModuleResult } from '../model'
import { sourceAt, unpack } from '../shell/files'
import { contact } from '../shell/network'
import type { HostTask, WriteOptions } from '../task'
import { checksum, modeOf } from './files'

const contentOf = (value: Value): Content => (value instanceof Unknown ? value : pyStr(value))

/** Writes a file unless it is already so, and says whether it did. */
function place(task: HostTask, path: string, content: Content, options: WriteOptions = {}): boolean {
  const [before, mode] = [task.disk.file(path), modeOf(task)]
  if (before && task.args.flag('force', 'thirsty') === false) return false
  const isSame =
    before !== undefined &&
    before.fidelity !== 'partial' &&
    (before.content === content || textOf(before.content) === textOf(content))
  if (isSame && (mode === undefined || mode === before.mode)) return false
  task.write(path, content, { ...options, mode })
  return true
}

function copy(task: HostTask): ModuleResult {
  const { args, disk } = task
  const dest = args.required('dest')
  const files = args.raw('_files')
  if (isDict(files)) {
    disk.makeFolder(task.path(dest))
    const placed = [...files].map(([name, text]) => place(task, join(task.path(dest), pyStr(name)), contentOf(text)))
    return { changed: placed.includes(true), dest }
  }

  const given = args.raw('content')
  const src = given === undefined ? args.required('src') : undefined
  const source = src === undefined ? undefined : sourceAt(task, task.path(src))
  if (src !== undefined && !source) throw new ModuleFailure(`Source ${src} not found`)
  if (source?.kind === 'directory') {
    disk.put(src?.endsWith('/') ? task.path(dest) : join(task.path(dest), basename(src ?? '')), source)
    return { changed: true, dest }
  }

  const name = args.text('_original_basename') ?? (src && basename(src))
  const intoFolder = dest.endsWith('/') || disk.find(task.path(dest)).kind === 'directory'
  if (intoFolder && !name) throw new ModuleFailure('can not use content with a dir as dest')
  const path = intoFolder ? join(task.path(dest), name ?? '') : task.path(dest)
  if (!intoFolder && !sourceAt(task, dirname(path))) {
    throw new ModuleFailure(`Destination directory ${dirname(path)} does not exist`)
  }
  const from = source?.kind === 'file' ? source : undefined
  const content = from?.content ?? contentOf(given ?? '')
  const changed = place(task, path, content, { from })
  return { changed, dest: path, state: 'file', checksum: typeof content === 'string' ? checksum(content) : undefined }
}

function fetch(task: HostTask): ModuleResult {
  const { args, world, call } = task
  const [src, dest] = [args.required('src'), args.required('dest')]
  const file = task.open(task.path(src))
  if (!file) {
    const msg = 'the remote file does not exist, not transferring'
    // Until Ansible 2.5 a missing file was ignored by default.
    if (args.flag('fail_on_missing') ?? world.options.dialect.since(2, 5)) throw new ModuleFailure(msg)
    return { changed: false, file: src, msg: `${msg}, ignored` }
  }
  const folder = controlPath(task, dest)
  const path = !args.flag('flat')
    ? join(folder, call.host, src)
    : dest.endsWith('/')
      ? join(folder, basename(src))
      : folder
  const changed = world.control.disk.file(path)?.content !== file.content
  world.control.disk.put(path, file)
  return { changed, dest: path, file: src }
}

function controlPath(task: HostTask, text: string): string {
  const path = text.replace(/^~(?=\/|$)/, () => task.world.control.home)
  return path.startsWith('/') ? task.path(path) : task.path(path, pyStr(task.variable('playbook_dir') ?? '/'))
}

function unarchive(task: HostTask): ModuleResult {
  const { args, disk } = task
  const [src, dest, creates] = [args.required('src'), task.path(args.required('dest')), args.text('creates')]
  if (creates && disk.exists(task.path(creates))) {
    return { changed: false, skipped: true, msg: `skipped, since ${creates} exists` }
  }
  if (!sourceAt(task, dest)) throw new ModuleFailure(`dest '${dest}' must be an existing dir`)
  let archive: FileEntry | undefined
  if (src.includes('://')) contact(task, src)
  else if (args.flag('remote_src') ?? args.flag('copy') === false) {
    archive = task.open(task.path(src))
    if (!archive) throw new ModuleFailure(`Source '${src}' does not exist`)
  } else archive = task.world.control.disk.file(controlPath(task, src))
  disk.makeFolder(dest)
  unpack(task, archive?.content ?? '', dest)
  return { changed: true, src, dest }
}

function archive(task: HostTask): ModuleResult {
  const [first = '', ...more] = task.args.texts('path')
  const dest = task.path(task.args.text('dest') ?? `${first}.gz`)
  const [packed, source] = [new Folder(), task.disk.find(task.path(first))]
  if (source.kind === 'directory') packed.children.set(basename(first), source.copy())
  task.write(dest, packed.children.size > 0 && more.length === 0 ? new Archive(packed) : '', { fidelity: 'partial' })
  return { changed: true, dest }
}

function assemble(task: HostTask): ModuleResult {
  const { args } = task
  const [src, dest] = [args.required('src'), task.path(args.required('dest'))]
  const folder =
    args.flag('remote_src') === false
      ? task.world.control.disk.find(controlPath(task, src))
      : sourceAt(task, task.path(src))
  if (!folder) throw new ModuleFailure(`Source (${src}) does not exist`)
  if (folder.kind !== 'directory') return { changed: place(task, dest, '', { fidelity: 'partial' }), dest }

  const [pattern, delimiter] = [compileRegex(args.text('regexp') ?? ''), args.text('delimiter')]
  const fragments = folder.entries().flatMap(([name, entry]) => {
    const isHidden = name.startsWith('.') && args.flag('ignore_hidden')
    return entry.kind === 'file' && pattern.test(name) && !isHidden ? [entry] : []
  })
  const endLine = (content: Content): Content =>
    /[^\n]$/.test(String(textOf(content))) ? concatenate(content, '\n') : content
  const content = fragments.reduce<Content>((all, fragment, index) => {
    const gap = index > 0 && delimiter ? endLine(delimiter.replaceAll('\\n', '\n')) : ''
    return [gap, fragment.content].reduce(concatenate, endLine(all))
  }, '')
  const fidelity = (['partial', 'modelled'] as const).find((worst) => fragments.some((file) => file.fidelity === worst))
  return { changed: place(task, dest, content, { fidelity }), dest }
}

function synchronize(task: HostTask): ModuleResult {
  const { args, world } = task
  const [src, dest, pulls] = [args.required('src'), args.required('dest'), args.text('mode') === 'pull']
  const source = pulls ? task.disk.find(task.path(src)) : world.control.disk.find(controlPath(task, src))
  const [disk, path] = pulls ? [world.control.disk, controlPath(task, dest)] : [task.disk, task.path(dest)]
  const intoFolder =
    source.kind === 'directory' ? !src.endsWith('/') : dest.endsWith('/') || disk.find(path).kind === 'directory'
  if (source.kind === 'absent') disk.doubt(path)
  else disk.put(intoFolder ? join(path, basename(src)) : path, source)
  return { changed: true, rc: 0 }
}

export const TRANSFER_MODULES: Readonly<Record<string, Module>> = {
  copy,
  fetch,
  unarchive,
  archive,
  assemble,
  synchronize,
}
