import { InputError } from '../base/errors'
import type { Files } from '../base/files'
import { extname, join } from '../base/paths'
import { isDict, truthy } from '../values'
import type { Loader } from '../yaml'
import type { Setting } from './model'
import { assignmentsOf, startOfFile } from './settings'

export const YAML_EXTENSIONS = ['', '.yml', '.yaml', '.json']

/** A folder is listed once a prediction, and not searched anew for each of 2,000 hosts. */
const listings = new WeakMap<Loader, Map<string, ReadonlySet<string>>>()

export function namesIn(folder: string, loader: Loader): ReadonlySet<string> {
  const known = listings.get(loader) ?? new Map<string, ReadonlySet<string>>()
  if (!known.has(folder)) listings.set(loader, known.set(folder, new Set(loader.files.list(folder))))
  return known.get(folder)!
}

/** The files of one group or host in `folder`/group_vars or host_vars. Only the first spelling that exists counts. */
export function findVarsFiles(folder: string, kind: 'group' | 'host', name: string, loader: Loader): string[] {
  const varsFolder = `${folder === '/' ? '' : folder}/${kind}_vars`
  const names = namesIn(varsFolder, loader)
  const extension = YAML_EXTENSIONS.find((extension) => names.has(name + extension))
  return extension === undefined ? [] : filesUnder(join(varsFolder, name + extension), loader.files, new Set())
}

function filesUnder(path: string, files: Files, visited: Set<string>): string[] {
  const kind = files.kind(path)
  if (kind !== 'directory') return kind ? [path] : []
  if (visited.has(files.realPath(path))) return []
  visited.add(files.realPath(path))
  return files.list(path).flatMap((name) => {
    const inner = join(path, name)
    const extensions = files.kind(inner) === 'directory' ? [''] : YAML_EXTENSIONS
    return /^\.|~$/.test(name) || !extensions.includes(extname(name)) ? [] : filesUnder(inner, files, visited)
  })
}

/** What `folder`/group_vars or host_vars sets for one group or host, in the order read: a later one wins. */
export const loadVarsFolder = (folder: string, kind: 'group' | 'host', name: string, loader: Loader): Setting[] =>
  findVarsFiles(folder, kind, name, loader).flatMap((path) => loadVarsFile(path, { kind, name }, loader))

export function loadVarsFile(path: string, owner: Setting['owner'], loader: Loader): Setting[] {
  const data = loader.load(path)
  if (isDict(data)) return assignmentsOf(data, startOfFile(path)).map((assignment) => ({ ...assignment, owner }))
  if (truthy(data)) throw new InputError('A vars file must hold "name: value" lines.', startOfFile(path))
  return []
}
