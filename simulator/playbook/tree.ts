import type { Dialect } from '../base/dialect'
import { AnsibleError } from '../base/errors'
import { extname, join } from '../base/paths'
import type { Span } from '../base/span'
import type { Value } from '../values/value'
import type { Loader } from '../yaml'
import type { Config } from './config'
import moduleNames from './module-names.txt?raw'

const PLUGIN_FOLDERS = {
  filter: 'filter_plugins',
  test: 'test_plugins',
  lookup: 'lookup_plugins',
  action: 'action_plugins',
  module: 'library',
} as const

export type PluginKind = keyof typeof PLUGIN_FOLDERS

const KINDS = Object.keys(PLUGIN_FOLDERS) as PluginKind[]

const BUILT_IN_MODULES: ReadonlySet<string> = new Set(moduleNames.match(/\S+/g))

/** Whether Ansible 2.9 or ansible-core ships a module of this name. */
export const isBuiltInModule = (name: string): boolean => BUILT_IN_MODULES.has(name)

/** The playbook tree as one run sees it. Its plugin folders grow as playbooks and roles load, as Ansible's do. */
export class Tree {
  private readonly visited = new Set<string>()
  private readonly folders = new Map<PluginKind, readonly string[]>()
  private readonly providers = { module: new Map<string, string>(), action: new Map<string, string>() }

  constructor(
    readonly loader: Loader,
    readonly config: Config,
    readonly dialect: Dialect,
  ) {
    for (const kind of KINDS) {
      for (const folder of config.folders(PLUGIN_FOLDERS[kind])) this.addFolder(kind, folder)
    }
  }

  pluginFolders(kind: PluginKind): readonly string[] {
    return this.folders.get(kind) ?? []
  }

  modulePath(name: string): string | undefined {
    return this.providers.module.get(name)
  }

  provides(action: string): boolean {
    return this.providers.module.has(action) || this.providers.action.has(action)
  }

  /** Takes in the plugin folders of a role, or those beside a playbook. */
  visit(folder: string): void {
    if (this.visited.has(folder)) return
    this.visited.add(folder)
    const names = this.loader.files.list(folder)
    for (const kind of KINDS) {
      if (names.includes(PLUGIN_FOLDERS[kind])) this.addFolder(kind, join(folder, PLUGIN_FOLDERS[kind]))
    }
  }

  isFile(path: string): boolean {
    return this.loader.files.kind(path) === 'file'
  }

  /** Loads by the real path, so that a file reached through several links is one file. */
  load(path: string, from?: Span): Value {
    if (this.isFile(path)) return this.loader.load(this.loader.files.realPath(path))
    throw new AnsibleError(`Could not find or access '${path}' on the Ansible Controller.`, 'AnsibleFileNotFound', from)
  }

  private addFolder(kind: PluginKind, path: string): void {
    const { files } = this.loader
    const folder = files.realPath(path)
    if (files.kind(folder) !== 'directory' || this.pluginFolders(kind).includes(folder)) return
    this.folders.set(kind, [...this.pluginFolders(kind), folder])
    if (kind !== 'module' && kind !== 'action') return
    for (const file of files.list(folder)) {
      const name = file.slice(0, file.length - extname(file).length)
      const isSource = !/\.(pyc|md|txt|rst|ya?ml)$/.test(file)
      if (isSource && !this.providers[kind].has(name)) this.providers[kind].set(name, join(folder, file))
    }
  }
}
