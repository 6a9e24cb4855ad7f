import { AnsibleError, UndefinedError } from '../../base/errors'
import { templateText } from '../../jinja'
import { asList } from '../../playbook'
import { findUndefined, pyStr } from '../../values'
import { Unknown, type Value } from '../../values/value'
import { allHold } from '../conditions'
import type { Scope } from '../scope'
import { computed, firstOf, refused, type Action } from './action'

export const fail: Action = ({ args }) => refused(args.get('msg') ?? 'Failed as requested from task')

export const assert: Action = ({ args, scope }) => {
  const that = args.get('that')
  if (that === undefined) throw new AnsibleError('conditional required in "that" string')
  let unknown: Unknown | undefined
  for (const assertion of asList(that)) {
    const holds = allHold([assertion], scope)
    if (holds instanceof Unknown) unknown ??= holds
    if (holds === false) {
      return computed({
        failed: true,
        evaluated_to: false,
        assertion,
        msg: firstOf(args, 'fail_msg', 'msg') ?? 'Assertion failed',
      })
    }
  }
  return computed({ changed: false, failed: unknown ?? false, msg: args.get('success_msg') ?? 'All assertions passed' })
}

function shownVariable(scope: Scope, expression: string): Value {
  try {
    const value = scope.expression(undefined, false, () => templateText(`{{ ${expression} }}`, scope))
    if (!findUndefined(value)) return value
  } catch (error) {
    if (!(error instanceof UndefinedError)) throw error
  }
  return 'VARIABLE IS NOT DEFINED!'
}

export const debug: Action = ({ args, scope }) => {
  const [msg, variable] = [args.get('msg'), args.get('var')]
  if (msg !== undefined && variable !== undefined) return refused("'msg' and 'var' are incompatible options")
  if (Number(pyStr(args.get('verbosity') ?? 0)) > 0)
    return computed({ skipped: true, skipped_reason: 'Verbosity threshold not met.' })
  if (variable === undefined) return computed({ msg: msg === undefined ? 'Hello world!' : msg })
  return computed({ [pyStr(variable)]: typeof variable === 'string' ? shownVariable(scope, variable) : variable })
}

export const pause: Action = ({ args }) => {
  const waits = args.has('seconds') || args.has('minutes')
  // An installer that runs unattended gets an empty answer, so that is the one to follow.
  const answer = computed({ changed: false, rc: 0, stdout: '', stderr: '', user_input: '', echo: true })
  return waits ? answer : { ...answer, source: 'modelled', assumption: 'Each prompt is answered with Enter.' }
}
