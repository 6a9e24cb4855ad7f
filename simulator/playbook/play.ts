import { InputError, LimitError } from '../base/errors'
import { dirname, resolveFrom } from '../base/paths'
import type { Span } from '../base/span'
import { parseKeyValues, splitArguments } from '../values/key-values'
import { pyStr } from '../values'
import { isDict, type Dict, type Value } from '../values/value'
import { spanOf } from '../yaml'
import { Compiler, MAX_INCLUDE_DEPTH, type StaticTemplate } from './compile'
import { emptyContext, tasksOf, withKeywords, type Context, type Entry, type Task } from './context'
import { PLAY_KEYWORDS, shortName } from './keywords'
import { asList, checkKeywords, parserError, readVars } from './nodes'
import type { Role } from './role'
import type { Tree } from './tree'

/** A play as written, with what its imports hand down. */
export interface PlaySource {
  readonly keywords: Dict
  readonly span: Span
  readonly folder: string
  /** The winner first. */
  readonly vars: readonly Dict[]
  /** The `import_playbook` entries that lead to it, outermost first. */
  readonly imports: readonly Dict[]
  readonly playbooks: readonly string[]
  readonly entry: number
}

export interface Play extends PlaySource {
  readonly compiler: Compiler
  /** `pre_tasks`, `roles` with `tasks`, and `post_tasks`. Handlers run after each. */
  readonly sections: readonly (readonly Entry[])[]
  readonly gatherFacts: Task
}

type Lineage = Pick<PlaySource, 'vars' | 'imports' | 'playbooks'> & { readonly entry?: number }

const importKey = (entry: Dict): Value | undefined =>
  [...entry.keys()].find((key) => ['import_playbook', 'include'].includes(shortName(String(key))))

/** The plays of a playbook in order, through its imports. `template` renders an import's name with its vars. */
export function readPlaybook(
  tree: Tree,
  path: string,
  template: (text: string, vars: readonly Dict[]) => string,
  lineage: Lineage = { vars: [], imports: [], playbooks: [] },
  from?: Span,
): PlaySource[] {
  if (!from && !tree.isFile(path)) throw new InputError(`The playbook ${path} could not be found`)
  if (lineage.playbooks.length >= MAX_INCLUDE_DEPTH) {
    throw new LimitError(`Playbooks import each other more than ${MAX_INCLUDE_DEPTH} deep`, from)
  }
  const folder = dirname(path)
  const file = tree.loader.files.realPath(path)
  const start = { file, line: 1, column: 1 }
  const entries = tree.load(path, from)
  if (!Array.isArray(entries) || !entries.every(isDict))
    throw new InputError('A playbook must be a list of plays', start)
  tree.visit(folder)
  const playbooks = [...lineage.playbooks, file]
  return entries.flatMap((keywords, index) => {
    const span = spanOf(keywords) ?? start
    const entry = lineage.entry ?? index
    const own = readVars(keywords.get('vars'), 'Play', span)
    const vars = [...lineage.vars, ...(own ? [own] : [])]
    const key = importKey(keywords)
    if (key === undefined) {
      checkKeywords(keywords, PLAY_KEYWORDS, 'Play', span)
      if (!keywords.has('hosts')) throw parserError("the field 'hosts' is required but was not set", span)
      return [{ keywords, span, folder, vars, imports: lineage.imports, playbooks, entry }]
    }
    const [name = '', ...rest] = splitArguments(pyStr(keywords.get(key) ?? '').trim())
    if (rest.length > 0) vars.push(parseKeyValues(rest.join(' ')))
    const imports = [...lineage.imports, keywords]
    const target = resolveFrom(folder, template(name, vars))
    return readPlaybook(tree, target, template, { vars, imports, playbooks, entry }, span)
  })
}

function factGathering(source: PlaySource, play: Context): Task {
  const args: Dict = new Map()
  for (const name of ['gather_subset', 'fact_path']) {
    if (source.keywords.has(name)) args.set(name, source.keywords.get(name) ?? null)
  }
  // Of several conditional imports, only the outermost reaches this task.
  const when = asList(source.imports.find((entry) => entry.has('when'))?.get('when'))
  const keywords = new Map([...play.keywords, ['run_once', false]])
  const context = { ...play, when, keywords, tags: play.tags.length > 0 ? play.tags : ['always'], environment: [] }
  const node = {
    kind: 'task',
    name: 'Gathering Facts',
    action: 'gather_facts',
    writtenAction: 'gather_facts',
    args,
    keywords: new Map(),
    span: source.span,
  } as const
  return { kind: 'task', node, context, outer: play }
}

/** Expands a play's roles and imports, adding to `publicRoles` as it goes. */
export function compilePlay(tree: Tree, source: PlaySource, publicRoles: Role[], template: StaticTemplate): Play {
  const { keywords, span } = source
  const imported = source.imports.reduce(
    (outer, entry) => withKeywords(outer, new Map([...entry].filter(([key]) => key === 'when' || key === 'tags'))),
    emptyContext(source.folder),
  )
  const context = withKeywords(imported, keywords)
  const compiler = new Compiler(tree, context, publicRoles, template)
  const roles = compiler.listedRoles(asList(keywords.get('roles')), context, span)
  compiler.handlers.push(...tasksOf(compiler.entries(keywords.get('handlers'), { ...context, when: [] }, span)))
  // Ansible loads them in this order, which decides between the defaults of imported roles.
  const [before = [], after = [], tasks = []] = ['pre_tasks', 'post_tasks', 'tasks'].map((key) =>
    compiler.entries(keywords.get(key), context, span),
  )
  return {
    ...source,
    compiler,
    sections: [before, [...roles, ...tasks], after],
    gatherFacts: factGathering(source, context),
  }
}
