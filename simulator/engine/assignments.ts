import type { Task } from '../playbook'
import { pyStr } from '../values'
import { isDict, type Dict, type Value } from '../values/value'
import { definitionIn, needsTemplating } from './definitions'
import type { Execution } from './execution'
import type { Definition, Read } from './reads'

/** Facts that a host may not set, since they would redirect the connection. */
const RESERVED_FACTS = /^ansible_(connection|host|user|port|ssh_(?!host_key_)\w+|become\w*|\w+_interpreter)$/

export const readsOf = ({ conditionReads, reads }: Pick<Execution, 'conditionReads' | 'reads'>): readonly Read[] =>
  conditionReads.length === 0 ? reads : reads.length === 0 ? conditionReads : [...reads, ...conditionReads]

/** The variables that a result's `ansible_facts` defines. */
export function definedBy({ node }: Task, execution: Execution): Definition[] {
  const facts = execution.result.get('ansible_facts')
  if (!isDict(facts)) return []
  const names = [...facts.keys()].map(pyStr)
  if (node.action === 'include_vars') return names.flatMap((name) => definitionIn(facts, name, 'included-var') ?? [])
  const { source, invented, unsafe, doubt } = execution
  const { span } = node
  const reads = readsOf(execution)
  const isAssigned = node.action === 'set_fact'
  return (isAssigned ? names : names.filter((name) => !RESERVED_FACTS.test(name))).map((name) => {
    const value = facts.get(name) ?? null
    const isGuess = doubt !== undefined || (typeof invented === 'object' ? invented.includes(name) : invented)
    if (!isAssigned) return { name, kind: 'fact', value, final: true, unsafe: true, source, invented: isGuess, reads }
    const own = execution.argumentReads?.get(name)
    const final = unsafe || !needsTemplating(value)
    return { name, kind: 'set-fact', value, final, unsafe, span, invented: isGuess, reads: own ?? reads }
  })
}

export function registration({ node }: Task, execution: Execution): Definition | undefined {
  const name = node.keywords.get('register')
  if (name === undefined || name === null) return undefined
  const { source, invented, doubt, replacement, result } = execution
  const value = replacement ?? result
  const isGuess = invented === true || doubt !== undefined
  return {
    name: pyStr(name),
    kind: 'register',
    value,
    final: true,
    unsafe: true,
    span: node.span,
    source,
    invented: isGuess,
    reads: readsOf(execution),
  }
}

/** What the task's own later attempts and items see of a result. */
export function visibleWithin(task: Task, execution: Execution): Map<string, Definition> {
  const registered = registration(task, execution)
  return new Map([...definedBy(task, execution), ...(registered ? [registered] : [])].map((made) => [made.name, made]))
}

export const withEntries = (result: Dict, entries: Readonly<Record<string, Value>>): Dict =>
  new Map([...result, ...Object.entries(entries)])
