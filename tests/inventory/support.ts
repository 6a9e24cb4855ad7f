import { Dialect } from '../../simulator/base/dialect'
import { InputError } from '../../simulator/base/errors'
import type { Files } from '../../simulator/base/files'
import type { TextEdit } from '../../simulator/base/span'
import { loadInventory, loadVarsFolder, type Setting } from '../../simulator/inventory'
import { toJs } from '../../simulator/values'
import { applyEdits, Loader } from '../../simulator/yaml'

export type Tree = Record<string, string | Uint8Array>

export const dialect = new Dialect()

/** Files by their paths from the root. One that starts with `#!` is executable. */
export function memoryFiles(tree: Tree): Files {
  const list = (folder: string) => {
    const prefix = folder.replace(/\/?$/, '/')
    const below = Object.keys(tree).filter((path) => `/${path}`.startsWith(prefix))
    return [...new Set(below.map((path) => path.slice(prefix.length - 1).split('/')[0]))].sort()
  }
  return {
    read: (path) => (path.slice(1) in tree ? Buffer.from(tree[path.slice(1)]) : undefined),
    kind: (path) => (path.slice(1) in tree ? 'file' : list(path).length > 0 ? 'directory' : undefined),
    size: (path) => Buffer.byteLength(tree[path.slice(1)] ?? ''),
    list,
    realPath: (path) => path,
    isExecutable: (path) => String(tree[path.slice(1)]).startsWith('#!'),
  }
}

export const valuesOf = (settings: readonly Setting[]) =>
  Object.fromEntries(settings.map(({ name, value }) => [name, toJs(value)]))

/** Reads the tree's first file, or `source`, as the inventory. */
export function read(tree: Tree, source = `/${Object.keys(tree)[0]}`, vaultPasswords: string[] = []) {
  const loader = new Loader(memoryFiles(tree), { vaultPasswords })
  const inventory = loadInventory([source], loader, { dialect, usualGroups: ['masters', 'nodes', 'modes'] })
  return {
    ...inventory,
    loader,
    ofGroup: (name: string) =>
      valuesOf([...inventory.groups.get(name)!.settings, ...loadVarsFolder('/', 'group', name, loader)]),
    ofHost: (name: string) =>
      valuesOf([...inventory.hosts.get(name)!.settings, ...loadVarsFolder('/', 'host', name, loader)]),
  }
}

export function refusal(attempt: () => unknown) {
  try {
    attempt()
  } catch (error) {
    if (error instanceof InputError) return error
    throw error
  }
  throw new Error('It was not refused.')
}

export const edited = (tree: Tree, edits: readonly TextEdit[]): Record<string, string> =>
  Object.fromEntries(
    Object.entries(tree).map(([path, content]) => [
      path,
      applyEdits(
        Buffer.from(content).toString(),
        edits.filter(({ file }) => file === `/${path}`),
      ),
    ]),
  )
