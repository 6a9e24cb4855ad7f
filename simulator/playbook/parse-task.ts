import type { Dialect } from '../base/dialect'
import type { Span } from '../base/span'
import { isTemplate } from '../jinja'
import { parseKeyValues, splitArguments } from '../values/key-values'
import { pyStr, typeName } from '../values'
import { isDict, type Dict, type Value } from '../values/value'
import { spanOf } from '../yaml'
import {
  BLOCK_KEYWORDS,
  DYNAMIC_INCLUDE_KEYWORDS,
  FREE_FORM_ACTIONS,
  RAW_PARAMETER_ACTIONS,
  shortName,
  TASK_KEYWORDS,
} from './keywords'
import { checkKeywords, parserError, readVars, type BlockNode, type TaskNode } from './nodes'

interface Call {
  readonly action: string
  readonly args: Dict
}

const parsed = new WeakMap<Dict, { version: string; node: TaskNode | BlockNode }>()

function argumentsOf(action: string, given: Value, span: Span): Dict {
  if (given === null || isDict(given)) return given ?? new Map()
  if (typeof given === 'string') return parseKeyValues(given, FREE_FORM_ACTIONS.has(action))
  throw parserError(`unexpected parameter type in action: <class '${typeName(given)}'>`, span)
}

/** `action: copy src=a`, or `action: {module: copy, src: a}`. */
function spelledOutCall(given: Value, span: Span): Call {
  const others = new Map(isDict(given) ? given : [])
  const [name = '', ...rest] = splitArguments(pyStr(isDict(given) ? (given.get('module') ?? '') : given))
  const action = shortName(name.trim())
  const nested = argumentsOf(action, others.get('args') ?? null, span)
  others.delete('module')
  others.delete('args')
  return { action, args: new Map([...others, ...argumentsOf(action, rest.join(' '), span), ...nested]) }
}

function findCall(source: Dict, candidates: string[], dialect: Dialect, span: Span): Call & { key: string } {
  const key = ['action', 'local_action'].find((name) => source.has(name))
  const [first, second] = key ? [key, ...candidates] : candidates
  if (first === undefined) throw parserError('no module/action detected in task.', span)
  // Before 2.9 a stray key drew only a warning, and after `include` it became a variable.
  if (second !== undefined && dialect.since(2, 9)) {
    throw parserError(`conflicting action statements: ${first}, ${second}`, span)
  }
  const given = source.get(first) ?? null
  if (key) return { key, ...spelledOutCall(given, span) }
  return { key: first, action: shortName(first), args: argumentsOf(shortName(first), given, span) }
}

function findLoop(source: Dict, span: Span): TaskNode['loop'] {
  const keys = [...source.keys()].map(String).filter((key) => key === 'loop' || key.startsWith('with_'))
  const [key, second] = keys
  if (key === undefined) return undefined
  if (second) throw parserError(`duplicate loop in task: ${second.replace('with_', '')}`, span)
  const terms = source.get(key) ?? null
  if (key === 'loop') return terms === null ? undefined : { terms }
  if (terms === null) throw parserError(`you must specify a value when using ${key}`, span)
  return { lookup: key.slice('with_'.length), terms }
}

function completeArguments({ action, args }: Call, extra: Value, span: Span): Pick<TaskNode, 'args' | 'argsTemplate'> {
  const all = new Map([...(isDict(extra) ? extra : []), ...args])
  const raw = all.get('_raw_params')
  if (['command', 'shell', 'script'].includes(action) && all.has('cmd')) {
    all.set('_raw_params', all.get('cmd') ?? null)
    all.delete('cmd')
  } else if (typeof raw === 'string' && raw !== '' && !RAW_PARAMETER_ACTIONS.has(action)) {
    if (!isTemplate(raw)) {
      const allowed = [...RAW_PARAMETER_ACTIONS].join(', ')
      throw parserError(
        `this task '${action}' has extra params, which is only allowed in the following modules: ${allowed}`,
        span,
      )
    }
    all.delete('_raw_params')
    return { args: all, argsTemplate: raw }
  }
  return { args: all, argsTemplate: typeof extra === 'string' ? extra : undefined }
}

function parseTask(source: Dict, dialect: Dialect, span: Span): TaskNode {
  const keys = [...source.keys()].map(String).filter((key) => !key.startsWith('with_'))
  const candidates = keys.filter((key) => !TASK_KEYWORDS.has(key))
  const call = findCall(source, candidates, dialect, span)
  const { action } = call
  // 2.7 made these an error, and 2.7.1 a warning again until 2.8.
  if (dialect.since(2, 8) && (action === 'include_tasks' || action === 'include_role')) {
    const stray = keys.find((key) => key !== call.key && !DYNAMIC_INCLUDE_KEYWORDS.has(key))
    const owner = action === 'include_role' ? 'IncludeRole' : 'TaskInclude'
    if (stray) throw parserError(`'${stray}' is not a valid attribute for a ${owner}`, span)
  }
  const strays = candidates.filter((key) => action === 'include' && key !== call.key)
  const vars = readVars(source.get('vars'), 'Task', span)
  return {
    kind: 'task',
    name: pyStr(source.get('name') ?? ''),
    action,
    writtenAction: shortName(call.key) === action ? call.key : action,
    ...completeArguments(call, source.get('args') ?? null, span),
    keywords: call.key === 'local_action' ? new Map([...source, ['delegate_to', 'localhost']]) : source,
    vars:
      strays.length > 0
        ? new Map([...(vars ?? []), ...[...source].filter(([key]) => strays.includes(String(key)))])
        : vars,
    loop: findLoop(source, span),
    span,
  }
}

function parseBlock(source: Dict, span: Span): BlockNode {
  checkKeywords(source, BLOCK_KEYWORDS, 'Block', span)
  const [block = null, rescue = null, always = null] = ['block', 'rescue', 'always'].map((key) => source.get(key))
  return { kind: 'block', block, rescue, always, keywords: source, vars: readVars(source.get('vars'), 'Block', span) }
}

/** One entry of a list of tasks. `fallback` is the place to blame where the entry has none. */
export function parseEntry(source: Value, dialect: Dialect, fallback: Span): TaskNode | BlockNode {
  if (!isDict(source)) throw parserError(`A task should be a dictionary but was a ${typeName(source)}`, fallback)
  const known = parsed.get(source)
  if (known?.version === dialect.version) return known.node
  const span = spanOf(source) ?? fallback
  const isBlock = source.has('block') || source.has('rescue') || source.has('always')
  const node = isBlock ? parseBlock(source, span) : parseTask(source, dialect, span)
  parsed.set(source, { version: dialect.version, node })
  return node
}
