import { LimitError } from '../base/errors'
import { basename, dirname } from '../base/paths'
import type { Span } from '../base/span'
import { isTemplate } from '../jinja'
import { pyStr, toBoolean } from '../values'
import { isDict, type Dict, type Value } from '../values/value'
import { spanOf } from '../yaml'
import {
  tasksOf,
  withKeywords,
  withParameters,
  withSurroundings,
  withTaskVars,
  type Block,
  type Context,
  type Entry,
  type RoleTasks,
  type Task,
} from './context'
import { includedName, isStatic, locate } from './inclusion'
import { ROLE_INCLUDES, TASK_INCLUDES } from './keywords'
import { parserError, type BlockNode, type TaskNode } from './nodes'
import { parseEntry } from './parse-task'
import { Roles, type Role } from './role'
import { isBuiltInModule, type Tree } from './tree'

export const MAX_INCLUDE_DEPTH = 200
const MAX_IMPORTS = 20_000

/** Templates a name that is needed before any host is known, such as that of an imported file. */
export type StaticTemplate = (text: string, context: Context) => string

const ROLE_OPTIONS =
  /^(name|role|(tasks|vars|defaults|handlers)_from|apply|public|private|allow_duplicates|rolespec_validate)$/

/** Turns one play's lists of tasks into entries, expanding imports at once and dynamic includes when asked. */
export class Compiler {
  readonly handlers: Task[] = []
  private readonly roles: Roles
  private readonly withHandlers = new Set<Role>()
  private imports = 0

  constructor(
    private readonly tree: Tree,
    private readonly play: Context,
    /** Filled with the roles whose variables the whole play sees, the winner last. */
    readonly publicRoles: Role[],
    private readonly template: StaticTemplate,
  ) {
    this.roles = new Roles(tree, this.playFolder, (name) => template(name, play))
  }

  get playFolder(): string {
    return this.play.folders[0] ?? '/'
  }

  entries(list: Value | undefined, context: Context, from: Span): Entry[] {
    if (list === undefined || list === null) return []
    if (!Array.isArray(list)) throw parserError('A malformed block was encountered: wanted a list of tasks', from)
    const entries: Entry[] = []
    for (const source of list) {
      if (source === null) continue
      const node = parseEntry(source, this.tree.dialect, spanOf(list) ?? from)
      if (node.kind === 'block') entries.push(this.block(node, context, from))
      else entries.push(...this.task(node, context))
    }
    return entries
  }

  /** The play's own `roles`. */
  listedRoles(uses: readonly Value[], context: Context, from: Span): RoleTasks[] {
    const roles = uses.map((use) => this.roles.load(use, from))
    this.publicRoles.push(...roles)
    return roles.flatMap((role) => this.expandRole(role, context, true))
  }

  /** The tasks of an included file. `args` are templated, and `loopVars` are those of the item that includes it. */
  includeTasks(task: Task, args: Dict, loopVars: Dict): Entry[] {
    const file = locate(this.tree, includedName({ args }), task.context, this.playFolder, true)
    return this.file(file, this.inside(task, args, loopVars), task.node.span)
  }

  includeRole(task: Task, args: Dict, loopVars: Dict): Entry[] {
    const isPublic = toBoolean(args.get('public') ?? false) === true
    return this.role(task.node, args, this.inside(task, args, loopVars), isPublic)
  }

  private block(node: BlockNode, outer: Context, from: Span): Block {
    let context = withKeywords(outer, node.keywords)
    // Before 2.14 what stands around a block wins over the block's own vars.
    if (this.tree.dialect.since(2, 14) || !node.vars) context = withTaskVars(context, node.vars)
    else context = withSurroundings(context, { taskVars: [...context.surroundings.taskVars, node.vars] })
    const [block = [], rescue = [], always = []] = [node.block, node.rescue, node.always].map((list) =>
      this.entries(list, context, from),
    )
    return { kind: 'block', block, rescue, always }
  }

  private task(node: TaskNode, outer: Context): Entry[] {
    const { action, span } = node
    const own = withKeywords(outer, node.keywords)
    if (!TASK_INCLUDES.has(action) && !ROLE_INCLUDES.has(action)) {
      this.checkAction(node)
      return [{ kind: 'task', node, context: withTaskVars(own, node.vars), outer }]
    }
    const inline = action === 'include' ? new Map([...node.args].filter(([key]) => key !== '_raw_params')) : undefined
    const context = action.startsWith('import_')
      ? withTaskVars(own, node.vars)
      : withTaskVars(withParameters(own, node.vars), inline)
    const stray = [...node.args.keys()]
      .map(String)
      .filter((key) => ROLE_INCLUDES.has(action) && !ROLE_OPTIONS.test(key))
    if (stray.length > 0) throw parserError(`Invalid options for ${action}: ${stray.join(',')}`, span)
    if (!isStatic(this.tree, node, context, this.playFolder)) return [{ kind: 'task', node, context, outer }]
    if (node.loop) throw parserError(`You cannot use loops on '${action}' statements.`, span)
    const inside = this.descend(context, span)
    if (ROLE_INCLUDES.has(action)) {
      const args = new Map([...node.args].map(([key, value]) => [key, this.staticValue(value, context)]))
      return this.role(node, args, inside, this.tree.dialect.since(2, 7))
    }
    return this.file(
      locate(this.tree, this.template(includedName(node), context), outer, this.playFolder),
      inside,
      span,
    )
  }

  private staticValue(value: Value, context: Context): Value {
    return typeof value === 'string' ? this.template(value, context) : value
  }

  private checkAction({ action, span }: TaskNode): void {
    if (this.tree.provides(action) || isBuiltInModule(action) || isTemplate(action)) return
    // A collection on the control host may supply it, so that is for the run to report as unsupported.
    if (action.includes('.') || this.tree.dialect.since(2, 10)) return
    const hint = 'This often indicates a misspelling, missing collection, or incorrect module path.'
    throw parserError(`couldn't resolve module/action '${action}'. ${hint}`, span)
  }

  /** Files that each import the next twice are never deep, and double the tasks at each step. */
  private countImport({ dynamic }: Context, span: Span): void {
    if (!dynamic && ++this.imports > MAX_IMPORTS)
      throw new LimitError('This play imports files and roles more than 20,000 times.', span)
  }

  private descend(context: Context, span: Span): Context {
    this.countImport(context, span)
    if (context.includes.length >= MAX_INCLUDE_DEPTH) {
      throw new LimitError(`Includes are nested more than ${MAX_INCLUDE_DEPTH} deep`, span)
    }
    return { ...context, includes: [...context.includes, span] }
  }

  /** Since 2.5 a dynamic include's keywords apply to the include alone, and only `apply` reaches its tasks. */
  private inside({ context, outer, node }: Task, args: Dict, loopVars: Dict): Context {
    const inherited = this.tree.dialect.since(2, 5) ? outer : context
    const base = withParameters({ ...inherited, surroundings: context.surroundings, dynamic: true }, loopVars)
    const apply = args.get('apply')
    const vars = isDict(apply) ? apply.get('vars') : undefined
    const applied = isDict(apply) ? withTaskVars(withKeywords(base, apply), isDict(vars) ? vars : undefined) : base
    return this.descend(applied, node.span)
  }

  private file(path: string, context: Context, from: Span): Entry[] {
    const list = this.tree.load(path, from)
    if (list !== null && !Array.isArray(list))
      throw parserError('included task files must contain a list of tasks', from)
    return this.entries(list, { ...context, folders: [dirname(path), ...context.folders] }, from)
  }

  private role(node: TaskNode, args: Dict, context: Context, isPublic: boolean): Entry[] {
    const name = args.get('name') ?? args.get('role')
    if (name === undefined) throw parserError(`'name' is a required field for ${node.action}.`, node.span)
    const from = (part: string): string | undefined => {
      const given = args.get(`${part}_from`)
      if (given === undefined) return undefined
      return this.tree.dialect.since(2, 12) ? pyStr(given) : basename(pyStr(given))
    }
    const use: Dict = new Map<Value, Value>([['role', name]])
    if (node.vars) use.set('vars', node.vars)
    const role = this.roles.load(use, node.span, {
      files: { tasks: from('tasks'), vars: from('vars'), defaults: from('defaults'), handlers: from('handlers') },
      allowDuplicates: toBoolean(args.get('allow_duplicates') ?? true) !== false,
    })
    const entries = this.expandRole(role, withParameters(context, context.surroundings.roles.at(-1)?.parameters), false)
    if (isPublic) this.publicRoles.push(role)
    return entries
  }

  private expandRole(role: Role, outer: Context, listed: boolean): RoleTasks[] {
    const roles = [...outer.surroundings.roles, role]
    const context = { ...withSurroundings(withKeywords(outer, role.keywords), { roles }), folders: [] }
    const start = (file: string): Span => ({ file, line: 1, column: 1 })
    this.countImport(outer, start(role.path))
    const dependencies = role.dependencies.flatMap((dependency) => this.expandRole(dependency, context, listed))
    if (role.handlersFile && !this.withHandlers.has(role)) {
      this.withHandlers.add(role)
      this.handlers.push(...tasksOf(this.file(role.handlersFile, context, start(role.handlersFile))))
    }
    const entries = role.tasksFile ? this.file(role.tasksFile, context, start(role.tasksFile)) : []
    return [...dependencies, { kind: 'role', role, entries, listed }]
  }
}
