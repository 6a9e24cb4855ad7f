import { allDependencies, type Role, type Surroundings } from '../playbook'
import type { Dict } from '../values/value'
import { firstDefinition, magic } from './definitions'
import type { Definition } from './reads'

/** What a name is by the task's place alone, at each level between which a host's own variables can come. */
export interface Levels {
  /** Role and include parameters. */
  readonly parameter: Definition | undefined
  /** Task, block and role vars. */
  readonly near: Definition | undefined
  /** The play's vars and vars files. */
  readonly play: Definition | undefined
  readonly roleDefault: Definition | undefined
}

const withDependencies = (role: Role): Role[] => [role, ...allDependencies(role).reverse()]

const unique = (sources: Dict[]): Dict[] => [...new Set(sources)]

/** The variables of one play, apart from any host. */
export class PlayVariables {
  /** The play's vars files, then its vars: the winner first. */
  own: readonly Dict[]
  private roleCount = -1
  private exported: { vars: Dict[]; defaults: Dict[] } = { vars: [], defaults: [] }
  private byTask = new Map<Surroundings, TaskVariables>()

  /** @param publicRoles may grow, by imports within dynamic includes */
  constructor(
    vars: readonly Dict[],
    private readonly publicRoles: readonly Role[],
    private readonly privateRoleVars: boolean,
  ) {
    this.own = vars
  }

  addFile(vars: Dict): void {
    this.own = [vars, ...this.own]
    this.byTask = new Map()
  }

  at(surroundings: Surroundings): TaskVariables {
    const roles = this.publicRoles
    if (roles.length !== this.roleCount) {
      const all = [...roles].reverse().flatMap(withDependencies)
      this.roleCount = roles.length
      this.exported = {
        vars: this.privateRoleVars ? [] : unique(all.flatMap(({ vars }) => vars)),
        defaults: unique(all.flatMap(({ defaults }) => defaults)),
      }
      this.byTask = new Map()
    }
    let found = this.byTask.get(surroundings)
    if (!found) this.byTask.set(surroundings, (found = new TaskVariables(surroundings, this.own, this.exported)))
    return found
  }
}

/** The variables that a task has apart from any host. Each list is in order of precedence, the winner first. */
export class TaskVariables {
  private readonly known = new Map<string, Levels>()
  private allNames: ReadonlySet<string> | undefined
  private readonly parameters: Dict[]
  private readonly taskVars: readonly Dict[]
  private readonly roleVars: Dict[]
  private readonly defaults: Dict[]
  private readonly role: Role | undefined
  private readonly callers: readonly Role[]

  constructor(
    { taskVars, parameters, roles }: Surroundings,
    private readonly playVars: readonly Dict[],
    exported: { vars: Dict[]; defaults: Dict[] },
  ) {
    const chain = [...roles].reverse()
    const [role, ...callers] = chain
    const dependencies = role ? withDependencies(role).slice(1) : []
    this.role = role
    this.callers = callers
    this.taskVars = taskVars
    this.parameters = [...parameters, ...chain.map((link) => link.parameters)]
    this.roleVars = [...[role ?? [], dependencies, callers].flat().flatMap(({ vars }) => vars), ...exported.vars]
    this.defaults = [...[...chain, ...dependencies].flatMap(({ defaults }) => defaults), ...exported.defaults]
  }

  levels(name: string): Levels {
    let levels = this.known.get(name)
    if (!levels) {
      levels = {
        parameter: this.ofRole(name) ?? firstDefinition(this.parameters, name, 'parameter'),
        near: firstDefinition(this.taskVars, name, 'task-var') ?? firstDefinition(this.roleVars, name, 'role-var'),
        play: firstDefinition(this.playVars, name, 'play-var'),
        roleDefault: firstDefinition(this.defaults, name, 'role-default'),
      }
      this.known.set(name, levels)
    }
    return levels
  }

  names(): ReadonlySet<string> {
    const sources = [this.defaults, this.playVars, this.roleVars, this.taskVars, this.parameters]
    return (this.allNames ??= new Set([
      ...sources.flat().flatMap((source) => [...source.keys()].map(String)),
      ...(this.role ? ['role_name', 'role_path'] : []),
    ]))
  }

  private ofRole(name: string): Definition | undefined {
    if (!this.role) return undefined
    if (/^ansible_parent_role_(names|paths)$/.test(name) && this.callers.length > 0) {
      return magic(
        name,
        this.callers.map((role) => (name.endsWith('names') ? role.name : role.path)),
      )
    }
    if (name === 'role_path') return magic(name, this.role.path)
    return name === 'role_name' || name === 'ansible_role_name' ? magic(name, this.role.name) : undefined
  }
}
