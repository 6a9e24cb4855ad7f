import { UndefinedError, type AnsibleError } from '../base/errors'
import { ROLE_INCLUDES, TASK_INCLUDES, type Task } from '../playbook'
import { dict, type Unknown, type Value } from '../values/value'
import { ConditionError } from './conditions'
import { readsBehindError } from './evaluation'
import type { Read } from './reads'
import type { Outcome } from './run'
import type { Scope } from './scope'
import type { Answer } from './world'

/** An outcome, with what the engine needs in order to act on it. */
export interface Execution extends Outcome {
  readonly unreachable?: boolean
  readonly invented?: Answer['invented']
  readonly unsafe?: boolean
  /** A recording shows that it ends this way. */
  readonly settled?: boolean
  /** The reads that made it fail. */
  readonly decisive?: readonly Read[]
  readonly error?: AnsibleError
  /** Its action worked, and its `until` never held. */
  readonly gaveUp?: boolean
  /** Why the task may not really run: its condition rests on something unknown. */
  readonly doubt?: string
  /** For `set_fact`: what went into each argument. */
  readonly argumentReads?: ReadonlyMap<Value, readonly Read[]>
  /** What `register` holds in place of the result. */
  readonly replacement?: Unknown
  /** Set for one item of a loop. */
  readonly item?: Value
  readonly notify?: readonly Value[]
  /** The item's variables, which an include hands down. */
  readonly scope?: Scope
}

export const isInclude = ({ node }: Task): boolean => TASK_INCLUDES.has(node.action) || ROLE_INCLUDES.has(node.action)

export const isUndefinedError = (error: AnsibleError | undefined): boolean =>
  (error instanceof ConditionError ? error.cause : error) instanceof UndefinedError

export function failedBy(error: AnsibleError, conditionReads: readonly Read[], reads: readonly Read[]): Execution {
  const result = dict({ failed: true, changed: false, msg: error.message })
  const decisive = readsBehindError(reads.length > 0 ? reads : conditionReads)
  return { result, source: 'computed', conditionReads, reads, decisive, error }
}

/** Stands for a task whose result cannot be known. The variables that it would set still exist. */
export function unknowable(
  { node }: Task,
  value: Unknown,
  conditionReads: readonly Read[],
  reads: readonly Read[],
): Execution {
  const result = dict({ changed: false, failed: false })
  if (node.action === 'set_fact')
    result.set('ansible_facts', new Map([...node.args.keys()].map((name) => [name, value])))
  return { result, source: 'unknown', conditionReads, reads, replacement: value }
}
