import { dict, type Dict, type Value } from '../../values/value'
import type { Scope } from '../scope'
import type { Answer } from '../world'

export interface ActionCall {
  readonly action: string
  readonly args: Dict
  readonly scope: Scope
  /** Has the world answer for a module on the task's host. */
  runModule(module: string, args: Dict): Answer
}

export interface ActionAnswer extends Answer {
  /** The file that was sent to the host. */
  readonly content?: Value
}

/** The part of a task that Ansible does on the control host. Throws AnsibleError. */
export type Action = (call: ActionCall) => ActionAnswer

export const computed = (result: Readonly<Record<string, Value>>): Answer => ({
  result: dict(result),
  source: 'computed',
})

export const refused = (msg: Value): Answer => computed({ failed: true, msg })

export function without(args: Dict, ...names: string[]): Dict {
  return new Map([...args].filter(([key]) => !names.includes(String(key))))
}

export const firstOf = (args: Dict, ...names: string[]): Value | undefined =>
  names.map((name) => args.get(name)).find((value) => value !== undefined)
