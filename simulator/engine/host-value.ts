import { AnsibleError, InputError, Unsupported } from '../base/errors'
import type { Value } from '../values'
import type { Run } from './run'

/** A host's variable after the run. Undefined where it is not set, or cannot be worked out outside a play. */
export function hostValue(run: Run, host: string, name: string): Value | undefined {
  try {
    return run.hostVariables(host).get(name)
  } catch (error) {
    if ([AnsibleError, InputError, Unsupported].some((kind) => error instanceof kind)) return undefined
    throw error
  }
}
