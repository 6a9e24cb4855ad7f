import { InputError } from '../base/errors'
import { filesUnder, type Files } from '../base/files'
import { extname, join } from '../base/paths'
import { isDict, truthy, type Dict } from '../values'
import type { Loader } from '../yaml'
import { hostsOfGroup } from './membership'
import type { Inventory, Misreading, Setting } from './model'
import { notVariables } from './not-variables'
import { assignmentsOf, startOfFile } from './settings'
import { findYamlMisreadings } from './yaml-misreadings'

export const YAML_EXTENSIONS = ['', '.yml', '.yaml', '.json']

/** A folder is listed once a prediction, and not searched anew for each of 2,000 hosts. */
const listings = new WeakMap<Loader, Map<string, ReadonlySet<string>>>()

function namesIn(folder: string, loader: Loader): ReadonlySet<string> {
  const known = listings.get(loader) ?? new Map<string, ReadonlySet<string>>()
  if (!known.has(folder)) listings.set(loader, known.set(folder, new Set(loader.files.list(folder))))
  return known.get(folder)!
}

/** The files of one group or host in `folder`/group_vars or host_vars. Only the first spelling that exists counts. */
function findVarsFiles(folder: string, kind: 'group' | 'host', name: string, loader: Loader): string[] {
  const varsFolder = `${folder === '/' ? '' : folder}/${kind}_vars`
  const names = namesIn(varsFolder, loader)
  const extension = YAML_EXTENSIONS.find((extension) => names.has(name + extension))
  return extension === undefined ? [] : varsFilesUnder(join(varsFolder, name + extension), loader.files)
}

const varsFilesUnder = (path: string, files: Files): string[] =>
  filesUnder(files, path, (name, inner) => {
    const extensions = files.kind(inner) === 'directory' ? [''] : YAML_EXTENSIONS
    return !/^\.|~$/.test(name) && extensions.includes(extname(name))
  })

/** What `folder`/group_vars or host_vars sets for one group or host, in the order read: a later one wins. */
export const loadVarsFolder = (folder: string, kind: 'group' | 'host', name: string, loader: Loader): Setting[] =>
  findVarsFiles(folder, kind, name, loader).flatMap((path) => loadVarsFile(path, { kind, name }, loader))

/** All that one group or host is given: in the inventory's files, then in the vars folders beside them. */
export function settingsFor(inventory: Inventory, kind: 'group' | 'host', name: string, loader: Loader): Setting[] {
  const listed = (kind === 'group' ? inventory.groups : inventory.hosts).get(name)?.settings ?? []
  return [...listed, ...inventory.folders.flatMap((folder) => loadVarsFolder(folder, kind, name, loader))]
}

export const loadVarsFile = (path: string, owner: Setting['owner'], loader: Loader): Setting[] =>
  assignmentsOf(loadMapping(path, loader), startOfFile(path)).map((assignment) => ({ ...assignment, owner }))

function loadMapping(path: string, loader: Loader): Dict {
  const data = loader.load(path)
  if (isDict(data)) return data
  if (!truthy(data)) return new Map()
  const source = loader.source(path)
  const { message, span, fix } = notVariables(
    'A vars file is YAML, and must hold "name: value" lines.',
    source,
    source.whole,
  )
  throw new InputError(message, span, loader.usable(fix))
}

/** In the group_vars and host_vars beside the inventory. Like Ansible, it opens no file of a group without hosts. */
export function findVarsMisreadings({ folders, groups, hosts }: Inventory, loader: Loader): Misreading[] {
  return folders.flatMap((folder) =>
    (['group', 'host'] as const).flatMap((kind) => {
      const owners = [...(kind === 'group' ? groups : hosts).keys()]
      const used = (name: string): boolean => kind === 'host' || hostsOfGroup(name, groups).length > 0
      const inFiles = owners.flatMap((name) =>
        findVarsFiles(folder, kind, name, loader)
          .filter(() => used(name))
          .flatMap((path) => findYamlMisreadings(loadMapping(path, loader), 'variables')),
      )
      return [...inFiles, ...findUnreadFiles(folder, kind, new Set(owners), loader)]
    }),
  )
}

function findUnreadFiles(folder: string, kind: 'group' | 'host', owners: Set<string>, loader: Loader): Misreading[] {
  const varsFolder = join(folder, `${kind}_vars`)
  const names = namesIn(varsFolder, loader)
  const inLowerCase = new Map([...owners].map((owner) => [owner.toLowerCase(), owner]))
  return [...names].flatMap((file) => {
    const name = file.replace(/\.(ya?ml|json)$/, '')
    const read = YAML_EXTENSIONS.map((extension) => name + extension).find((spelling) => names.has(spelling))
    const meant = owners.has(name) ? undefined : inLowerCase.get(name.toLowerCase())
    if (!meant && (!owners.has(name) || read === file)) return []
    const reason = meant ? `the ${kind} is spelled "${meant}"` : `it stops at ${read}`
    const message = `Ansible does not read ${kind}_vars/${file}: ${reason}.`
    return [{ id: 'vars-file-not-read', severity: 'warning', message, span: startOfFile(join(varsFolder, file)) }]
  })
}
