import type { Dialect } from '../base/dialect'
import { AnsibleError, Unsupported } from '../base/errors'
import { basename, dirname, join } from '../base/paths'
import { remember } from '../base/remember'
import { decodeText } from '../base/text'
import type { ActionPlugin, Lookup, Plugins } from '../engine/plugins'
import type { Filter } from '../jinja/context'
import { dict, isDict, Unknown, type Dict, type Value } from '../values'
import type { ModuleHost, TreeModuleCall, TreeModuleOutcome, TreeModules } from '../world/tree-modules'
import { Access, type AccessOptions } from './access'
import { answerAction, answerBareHost, answerFilter, answerFromDisk, answerLookup, answerModule } from './answers'
import type { Disk } from './answers'
import type { Answerer, Call } from './caller'
import type { Sources } from './sources'

export interface TreeOptions extends AccessOptions {
  readonly dialect: Dialect
}

/** What outlives one prediction. */
export interface Host {
  /** What Python has seen of the tree, checked against this tree's files. */
  sourcesFor(tree: TreeOptions): Sources
  call(call: Call): Value
  /** As Latin-1 text, where compiled code is kept. */
  bytecode(path: string, source: string): string | undefined
}

type FunctionKind = 'filter' | 'test'

/** A tree's plugins and modules, for one prediction. */
export class TreePython implements Plugins, TreeModules {
  private readonly disk: Disk
  private readonly functions = { filter: new Map<string, Catalogue>(), test: new Map<string, Catalogue>() }

  constructor(
    private readonly host: Host,
    private readonly tree: TreeOptions,
  ) {
    this.disk = { files: tree.files, access: new Access(tree) }
  }

  filter(name: string, folders: readonly string[]): Filter | undefined {
    return this.findFunction('filter', name, folders)
  }

  test(name: string, folders: readonly string[]): Filter | undefined {
    return this.findFunction('test', name, folders)
  }

  lookup(name: string, folders: readonly string[]): Lookup | undefined {
    const path = this.findFile(name, folders)
    if (!path) return undefined
    return (terms, keywords, context) => {
      const args = [path, terms, new Map(keywords), context.rawVariables]
      return this.call('lookup', `the lookup '${name}'`, path, args, answerLookup(this.disk, context))
    }
  }

  action(name: string, folders: readonly string[]): ActionPlugin | undefined {
    const path = this.findFile(name, folders)
    if (!path) return undefined
    return (context) => {
      const args = [path, name, context.args, context.checkMode, context.rawVariables]
      const result = this.call('action', `the action plugin '${name}'`, path, args, answerAction(this.disk, context))
      return isDict(result) ? new Map(result) : dict({ failed: result, msg: result })
    }
  }

  checkArguments({ name, path, args }: TreeModuleCall): Dict | undefined {
    try {
      const refusal = this.call('check_arguments', `the module '${name}'`, path, [path, name, args], answerBareHost)
      return isDict(refusal) ? new Map(refusal) : undefined
    } catch (error) {
      if (error instanceof Unsupported) return undefined
      throw error
    }
  }

  run({ name, path, args, checkMode }: TreeModuleCall, host: ModuleHost): TreeModuleOutcome {
    try {
      const result = this.call(
        'run_module',
        `the module '${name}'`,
        path,
        [path, name, args, checkMode],
        answerModule(host),
      )
      if (isDict(result)) return { kind: 'finished', result: new Map(result) }
      return { kind: 'stuck', what: (result as Unknown).reason }
    } catch (error) {
      if (error instanceof Unsupported) return { kind: 'stuck', what: error.what }
      throw error
    }
  }

  private get sources(): Sources {
    return this.host.sourcesFor(this.tree)
  }

  private findFile(name: string, folders: readonly string[]): string | undefined {
    const { sources } = this
    const file = `${name}.py`
    const folder = folders.find((folder) => sources.list(folder).includes(file))
    return folder && `${folder}/${file}`
  }

  private findFunction(kind: FunctionKind, name: string, folders: readonly string[]): Filter | undefined {
    const catalogues = this.functions[kind]
    for (const folder of folders) {
      const found = (catalogues.get(folder) ?? remember(catalogues, folder, () => this.catalogue(kind, folder))).get(
        name,
      )
      if (found) return found
    }
    return undefined
  }

  private catalogue(kind: FunctionKind, folder: string): Catalogue {
    const paths = this.sources.list(folder).map((file) => `${folder}/${file}`)
    return new Map(paths.flatMap((path) => this.functionsOf(kind, path)))
  }

  private functionsOf(kind: FunctionKind, path: string): [string, Filter][] {
    const apply = (name: string): Filter => {
      const subject = `the ${kind} '${name}'`
      return (input, args, keywords, context) =>
        input instanceof Unknown
          ? input
          : this.call(
              'apply',
              subject,
              path,
              [kind, path, name, [input, ...args], keywords as Dict],
              answerFilter(this.disk, context),
            )
    }
    const subject = `the ${kind} plugin ${basename(path)}`
    let problem: string
    try {
      const names = this.call('names', subject, path, [kind, path], answerFromDisk(this.disk))
      if (Array.isArray(names)) return names.map((name) => [String(name), apply(String(name))])
      problem = `${subject}, which depends on ${(names as Unknown).reason}`
    } catch (error) {
      if (!(error instanceof Unsupported || error instanceof AnsibleError)) throw error
      problem = error instanceof Unsupported ? error.what : `${subject}, which fails to load (${error.message})`
    }
    const refuse = (): never => {
      throw new Unsupported(problem)
    }
    return likelyNames(decodeText(this.sources.read(path) ?? new Uint8Array())).map((name) => [name, refuse])
  }

  private call(job: Call['job'], subject: string, path: string, args: Value[], answer: Answerer): Value {
    const { sources } = this
    const answerImport: Answerer = (topic, [file]) => this.answerImport(sources, path, topic, file as string)
    this.disk.access.allowSourcesBeside(path)
    return this.host.call({ job, subject, ansibleVersion: this.tree.dialect.version, args, answer, answerImport })
  }

  private answerImport(sources: Sources, plugin: string, topic: string, path: string): Value | undefined {
    const { access } = this.disk
    if (topic === 'module_utils') {
      const { root } = this.tree
      const roles = this.tree.files.list(join(root, 'roles')).map((role) => join(root, 'roles', role))
      const folders = [dirname(dirname(plugin)), root, ...roles].map((folder) => join(folder, 'module_utils'))
      return folders.filter((folder) => sources.kind(folder) === 'directory')
    }
    if (topic === 'source_kind') return access.isSource(path) ? sources.kind(path) : undefined
    const bytes = access.isSource(path) ? sources.read(path) : undefined
    if (!bytes) throw new Unsupported(`${path}, which leads out of the tree`)
    const source = decodeText(bytes)
    const bytecode = this.host.bytecode(path, source)
    return bytecode === undefined ? `source ${source}` : `bytecode ${bytecode}`
  }
}

type Catalogue = ReadonlyMap<string, Filter>

/** For a file that does not load: the names that it would give, so that their use is not called a slip. */
function likelyNames(source: string): string[] {
  const table = /def (?:filters|tests)\(.*?(?=^\s*(?:def|class) |$(?!\n))/ms.exec(source)?.[0] ?? ''
  const listed = [...table.matchAll(/["'](\w+)["']\s*:|[(,]\s*(\w+)\s*=/g)]
  return (listed.length > 0 ? listed : [...source.matchAll(/^def (\w+)/gm)]).map((found) => found[1] ?? found[2]!)
}
