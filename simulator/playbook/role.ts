import { basename, dirname, join, resolveFrom } from '../base/paths'
import type { Span } from '../base/span'
import { pyRepr, pyStr, toBoolean, truthy } from '../values'
import { isDict, type Dict, type Value } from '../values/value'
import { spanOf } from '../yaml'
import { ROLE_KEYWORDS } from './keywords'
import { asList, parserError, readVars } from './nodes'
import type { Tree } from './tree'

/** A role with the parameters of one use. Within a play, equal uses are one object, which is how repeats are found. */
export interface Role {
  readonly name: string
  readonly path: string
  readonly defaults: readonly Dict[]
  /** Its vars files, then the `vars` of its use: the winner first. */
  readonly vars: readonly Dict[]
  readonly parameters: Dict
  readonly keywords: Dict
  readonly dependencies: readonly Role[]
  readonly allowDuplicates: boolean
  readonly tasksFile?: string
  readonly handlersFile?: string
}

/** What `include_role` and `import_role` add to a role's name. */
export interface Inclusion {
  readonly files: Readonly<Partial<Record<RolePart, string>>>
  readonly allowDuplicates: boolean
}

export type RolePart = 'tasks' | 'vars' | 'defaults' | 'handlers' | 'meta'

const EXTENSIONS = ['.yml', '.yaml', '.json']

/** Loads the roles of one play. */
export class Roles {
  private readonly known = new Map<string, Role>()
  private readonly loading = new Set<string>()

  constructor(
    private readonly tree: Tree,
    private readonly playFolder: string,
    private readonly template: (text: string) => string,
  ) {}

  /** @param beside the folder that holds the role which depends on this one */
  load(use: Value, from: Span, inclusion?: Inclusion, beside?: string): Role {
    const source: Dict = isDict(use) ? use : new Map([['role', use]])
    const span = spanOf(source) ?? from
    const given = source.get('role') ?? source.get('name')
    if (typeof given !== 'string' && typeof given !== 'number') {
      throw parserError('role definitions must contain a role name', span)
    }
    const name = this.template(String(given))
    const distinctive = [...source].filter(([key]) => !isKeyword(key) || ['when', 'tags', 'vars'].includes(String(key)))
    const key = `${name} ${distinctive.map((pair) => pyRepr(pair)).sort()} ${JSON.stringify(inclusion)}`
    const known = this.known.get(key)
    if (known) return known
    if (this.loading.has(key)) throw parserError('A recursion loop was detected with the roles specified.', span)
    this.loading.add(key)
    try {
      const role = this.read(name, this.find(name, span, beside), source, span, inclusion)
      this.known.set(key, role)
      return role
    } finally {
      this.loading.delete(key)
    }
  }

  private find(name: string, span: Span, beside?: string): string {
    const { config, loader } = this.tree
    const folders = [
      join(this.playFolder, 'roles'),
      ...config.folders('roles_path'),
      beside ?? [],
      this.playFolder,
    ].flat()
    const folder = folders.find((candidate) => loader.files.kind(resolveFrom(candidate, name)) === 'directory')
    if (folder === undefined) throw parserError(`the role '${name}' was not found in ${folders.join(':')}`, span)
    return loader.files.realPath(resolveFrom(folder, name))
  }

  private read(name: string, path: string, source: Dict, span: Span, inclusion?: Inclusion): Role {
    const part = (folder: RolePart): string[] => this.partFiles(path, folder, inclusion?.files[folder], span)
    const [metaFile] = part('meta')
    const loaded = metaFile ? this.tree.load(metaFile) : null
    const meta: Dict = isDict(loaded) ? loaded : new Map()
    const listed = meta.get('dependencies') ?? null
    const dependencies = (truthy(listed) ? asList(listed) : []).map((use) =>
      this.load(use, span, undefined, dirname(path)),
    )
    const useVars = readVars(source.get('vars'), 'role', span)
    this.tree.visit(path)
    return {
      name: name.startsWith('/') ? basename(name) : name,
      path,
      defaults: this.variables(part('defaults'), name),
      vars: [...this.variables(part('vars'), name), ...(useVars ? [useVars] : [])],
      parameters: new Map([...source].filter(([key]) => !isKeyword(key))),
      keywords: source,
      dependencies,
      allowDuplicates: inclusion?.allowDuplicates ?? toBoolean(meta.get('allow_duplicates') ?? false) === true,
      tasksFile: part('tasks')[0],
      handlersFile: part('handlers')[0],
    }
  }

  private partFiles(path: string, part: RolePart, given: string | undefined, span: Span): string[] {
    const { files } = this.tree.loader
    if (!files.list(path).includes(part)) return []
    const base = join(path, part, given ?? 'main')
    const names = (given === undefined ? [...EXTENSIONS, ''] : ['', ...EXTENSIONS]).map((ending) => base + ending)
    const file = names.find((name) => this.tree.isFile(name))
    if (file) return [file]
    if ((part === 'vars' || part === 'defaults') && files.kind(base) === 'directory') {
      return files
        .list(base)
        .filter((name) => EXTENSIONS.some((ending) => name.endsWith(ending)))
        .map((name) => join(base, name))
    }
    if (given !== undefined) throw parserError(`Could not find specified file in role: ${part}/${given}`, span)
    return []
  }

  private variables(files: string[], role: string): Dict[] {
    return files.reverse().flatMap((file) => {
      const data = this.tree.load(file)
      if (data === null || isDict(data)) return data ? [data] : []
      throw parserError(`${file} of role '${role}' must contain a dictionary of variables`, {
        file,
        line: 1,
        column: 1,
      })
    })
  }
}

const isKeyword = (key: Value): boolean => ROLE_KEYWORDS.has(pyStr(key))

/** Its dependencies at any depth, each before the role that needs it. */
export const allDependencies = (role: Role): Role[] =>
  role.dependencies.flatMap((dependency) => [...allDependencies(dependency), dependency])
