import { basename, dirname, join } from '../../base/paths'
import type { Content } from '../content'
import { Archive, Folder, type Entry } from '../entries'
import type { HostTask } from '../task'
import { Options } from './options'
import { failure, lines, noSuchFile, type Invocation, type Output, type Program } from './program'

/** Makes a temporary file or folder from a template whose last run of Xs is replaced. */
export function makeTemporary(task: HostTask, template: string, isFolder: boolean): string {
  const path = template.replace(/X{3,}(?!.*XXX)/, (run) => task.disk.temporaryName(run.length))
  if (isFolder) task.disk.makeEmptyFolder(path)
  else task.write(path, '', { mode: '0600' })
  return path
}

/** A file or folder to be copied; a stand-in for one that the host may have. Undefined where it is surely missing. */
export function sourceAt(task: HostTask, path: string): Entry | undefined {
  const found = task.disk.find(path)
  return found.kind === 'absent' ? task.open(path) : found
}

/** Unpacks an archive that the run made. Any other leaves the folder's content in doubt. */
export function unpack(task: HostTask, content: Content, folder: string): void {
  if (content instanceof Archive) task.disk.put(folder, content.folder)
  else task.disk.doubt(folder)
}

function mktemp({ task, words, path }: Invocation): Output {
  const options = new Options(words, /^-[a-z]*p$|^--suffix$/)
  const [template = 'tmp.XXXXXXXXXX'] = options.operands
  if (!template.includes('XXX')) return failure(`mktemp: too few X's in template '${template}'`)
  const inTmp = options.operands.length === 0 || options.has('-t', '-p', '--tmpdir')
  const folder = inTmp ? options.value('-p', '--tmpdir') || '/tmp' : ''
  if (options.has('-u'))
    return lines([
      join(
        folder,
        template.replace(/X{3,}/, (run) => task.disk.temporaryName(run.length)),
      ),
    ])
  const name = join(folder, template) + (options.value('--suffix') ?? '')
  return lines([makeTemporary(task, path(name), options.has('-d', '--directory'))])
}

function copyOrMove(run: Invocation): Output | undefined {
  const { task, path, name } = run
  const options = new Options(run.words)
  const [sources, target] = [options.operands.slice(0, -1), options.operands.at(-1)]
  if (target === undefined || options.has('-t', '-T', '--parents')) return undefined
  for (const word of sources) {
    const entry = sourceAt(task, path(word))
    if (!entry) return failure(`${name}: cannot stat '${word}': No such file or directory`)
    if (entry.kind === 'directory' && name === 'cp' && !options.has('-r', '-R', '-a', '--recursive', '--archive')) {
      return failure(`cp: -r not specified; omitting directory '${word}'`)
    }
    if (/[*?]/.test(word)) return undefined
    const intoFolder = target.endsWith('/') || task.disk.find(path(target)).kind === 'directory'
    const destination = intoFolder ? join(path(target), basename(word)) : path(target)
    if (options.has('-n') && task.disk.exists(destination)) continue
    if (name === 'mv') task.disk.remove(path(word))
    task.disk.put(destination, entry)
  }
  return {}
}

function remove(run: Invocation): Output {
  const options = new Options(run.words)
  for (const word of options.operands) {
    if (!options.has('-f', '--force') && !sourceAt(run.task, run.path(word))) return noSuchFile(run, word)
    run.task.disk.remove(run.path(word))
  }
  return {}
}

function makeFolders({ task, words, path }: Invocation): Output {
  const options = new Options(words, /^-m$/)
  for (const word of options.operands) {
    if (!options.has('-p', '--parents')) {
      const refusal = `mkdir: cannot create directory '${word}'`
      if (task.disk.exists(path(word))) return failure(`${refusal}: File exists`)
      if (!sourceAt(task, dirname(path(word)))) return failure(`${refusal}: No such file or directory`)
    }
    task.disk.makeFolder(path(word))
  }
  return {}
}

function touch({ task, words, path }: Invocation): Output {
  for (const word of new Options(words, /^-[drt]$/).operands) {
    const file = task.openOrCreate(path(word))
    if (!task.disk.exists(path(word))) task.write(path(word), file.content, { from: file })
  }
  return {}
}

function link(run: Invocation): Output | undefined {
  const options = new Options(run.words)
  const [target, name] = options.operands
  if (!options.has('-s')) return copyOrMove(run)
  if (target === undefined || name === undefined) return undefined
  const intoFolder = run.task.disk.find(run.path(name)).kind === 'directory' && !options.has('-n', '-T')
  run.task.disk.put(intoFolder ? join(run.path(name), basename(target)) : run.path(name), { kind: 'link', target })
  return {}
}

function list(run: Invocation): Output | undefined {
  const options = new Options(run.words)
  const [word = '.', ...more] = options.operands
  const found = run.task.disk.find(run.path(word))
  if (found.kind === 'absent' && found.certainty !== 'sure') run.task.guess()
  if (found.kind === 'absent') return noSuchFile(run, word, 2)
  if (more.length > 0 || !options.only(/^-1$/)) return undefined
  if (found.kind === 'file') return lines([word])
  return lines(found.entries().flatMap(([name]) => (name.startsWith('.') ? [] : [name])))
}

function test({ task, words, path }: Invocation): Output | undefined {
  const terms = words.filter((word) => word !== ']')
  const negated = terms[0] === '!'
  const [option = '', word, ...more] = terms.slice(negated ? 1 : 0)
  if (!/^-[efd]$/.test(option) || word === undefined || more.length > 0) return undefined
  const found = task.disk.find(path(word))
  if (found.kind === 'absent' && found.certainty !== 'sure') task.guess()
  const holds = option === '-e' ? found.kind !== 'absent' : found.kind === (option === '-d' ? 'directory' : 'file')
  return { rc: holds === negated ? 1 : 0 }
}

function tar(run: Invocation): Output | undefined {
  const { task, path } = run
  const words = run.words.map((word, index) => (index === 0 && !word.startsWith('-') ? `-${word}` : word))
  const options = new Options(words, /^-[a-zA-Z]*[fC]$|^--(file|directory|transform|exclude)$/)
  const file = options.value('--file', ...words.filter((word) => /^-[a-zA-Z]*f$/.test(word)))
  const base = path(options.value('-C', '--directory') ?? '.')
  if (file === undefined || options.has('--strip-components')) return undefined
  if (options.has('-x', '--extract')) {
    const archive = task.open(path(file))
    if (!archive) return noSuchFile(run, file, 2)
    unpack(task, archive.content, base)
    return {}
  }
  if (!options.has('-c', '--create')) return undefined

  let packed = new Folder()
  for (const word of options.operands) {
    const entry = sourceAt(task, task.path(word, base))
    if (!entry) return noSuchFile(run, word, 2)
    if (word === '.' && entry.kind === 'directory') packed = entry.copy()
    else if (word !== '.') nest(packed, word, entry instanceof Folder ? entry.copy() : entry)
  }
  const [, pattern, replacement = ''] = options.value('--transform')?.split('|') ?? []
  for (const [name, entry] of pattern ? packed.entries() : []) {
    packed.children.set(name, null).set(name.replace(pattern ?? '', replacement), entry)
  }
  task.write(path(file), new Archive(packed), { fidelity: 'modelled' })
  return {}
}

function nest(folder: Folder, path: string, entry: Entry): void {
  const [name = '', ...rest] = path.split('/').filter((part) => part !== '' && part !== '.')
  const child = folder.children.get(name)
  const inner = child instanceof Folder ? child : new Folder()
  if (rest.length > 0) nest(inner, rest.join('/'), entry)
  folder.children.set(name, rest.length > 0 ? inner : entry)
}

export const FILE_PROGRAMS: Readonly<Record<string, Program>> = {
  mktemp,
  cp: copyOrMove,
  mv: copyOrMove,
  rm: remove,
  mkdir: makeFolders,
  touch,
  ln: link,
  ls: list,
  test,
  '[': test,
  tar,
}
