import type { Span } from '../base/span'
import type { Dict, Value } from '../values/value'
import { INHERITED_KEYWORDS } from './keywords'
import { asList, type TaskNode } from './nodes'
import type { Role } from './role'

/** The variables that a task has from where it stands. Tasks that add none share one of these. */
export interface Surroundings {
  /** Of the task and its blocks and imports, the winner first. */
  readonly taskVars: readonly Dict[]
  /** Of its includes, the winner first. */
  readonly parameters: readonly Dict[]
  /** The roles that lead to it, its own last. */
  readonly roles: readonly Role[]
}

/** All that a task inherits from its play, roles, blocks and includes. */
export interface Context {
  readonly keywords: ReadonlyMap<string, Value>
  readonly when: readonly Value[]
  readonly tags: readonly Value[]
  readonly environment: readonly Value[]
  readonly surroundings: Surroundings
  readonly includes: readonly Span[]
  /** The folder of its file and of those that include it, innermost first, with links unresolved. */
  readonly folders: readonly string[]
  /** Whether a dynamic include leads to it. */
  readonly dynamic: boolean
}

export interface Task {
  readonly kind: 'task'
  readonly node: TaskNode
  /** With the task's own keywords applied. */
  readonly context: Context
  readonly outer: Context
}

export interface Block {
  readonly kind: 'block'
  readonly block: readonly Entry[]
  readonly rescue: readonly Entry[]
  readonly always: readonly Entry[]
}

/** One role's own tasks. Those of its dependencies stand before it. */
export interface RoleTasks {
  readonly kind: 'role'
  readonly role: Role
  readonly entries: readonly Entry[]
  /** Whether it comes from the play's `roles`, and not from an include or an import. */
  readonly listed: boolean
}

export type Entry = Task | Block | RoleTasks

export const emptyContext = (folder: string): Context => ({
  keywords: new Map(),
  when: [],
  tags: [],
  environment: [],
  surroundings: { taskVars: [], parameters: [], roles: [] },
  includes: [],
  folders: [folder],
  dynamic: false,
})

const extend = (outer: readonly Value[], own: Value | undefined): readonly Value[] =>
  own === undefined || own === null ? outer : [...outer, ...asList(own)]

const handedDown = new WeakMap<Dict, { readonly nearest: [string, Value][]; readonly adds: boolean }>()

export function withKeywords(outer: Context, own: Dict): Context {
  let given = handedDown.get(own)
  if (!given) {
    const isGiven = (name: string): boolean => (own.get(name) ?? null) !== null
    const nearest = INHERITED_KEYWORDS.filter(isGiven).map((name): [string, Value] => [name, own.get(name) ?? null])
    handedDown.set(
      own,
      (given = { nearest, adds: nearest.length > 0 || ['when', 'tags', 'environment'].some(isGiven) }),
    )
  }
  if (!given.adds) return outer
  const tags = own.get('tags')
  return {
    ...outer,
    keywords: given.nearest.length > 0 ? new Map([...outer.keywords, ...given.nearest]) : outer.keywords,
    when: extend(outer.when, own.get('when')),
    tags: extend(outer.tags, typeof tags === 'string' ? tags.split(',').map((tag) => tag.trim()) : tags),
    environment: extend(outer.environment, own.get('environment')),
  }
}

export const withSurroundings = (context: Context, change: Partial<Surroundings>): Context => ({
  ...context,
  surroundings: { ...context.surroundings, ...change },
})

export const withTaskVars = (context: Context, vars: Dict | undefined): Context =>
  vars?.size ? withSurroundings(context, { taskVars: [vars, ...context.surroundings.taskVars] }) : context

export const withParameters = (context: Context, vars: Dict | undefined): Context =>
  vars?.size ? withSurroundings(context, { parameters: [vars, ...context.surroundings.parameters] }) : context

export function* tasksOf(entries: readonly Entry[]): Generator<Task> {
  for (const entry of entries) {
    if (entry.kind === 'task') yield entry
    else yield* tasksOf(entry.kind === 'role' ? entry.entries : entry.block)
  }
}
