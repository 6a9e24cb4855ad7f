import { join } from '../base/paths'
import { planOf } from '../openshift'
import type { Attempt, Simulated } from '.'
import { readInputs } from './inputs'
import { simulate } from './simulate'

/**
 * The run of the playbook that prepares the hosts, with these extra variables too. Undefined where the plan has none
 * before the predicted playbook.
 */
export async function simulatePrerequisites(
  { request, environment, whole, tree, playbook, root }: Simulated,
  { carryOn, extraVars = [] }: { readonly carryOn: boolean; readonly extraVars?: readonly string[] },
): Promise<Attempt | undefined> {
  const [first, ...others] = planOf(whole.run, tree, playbook)
  if (first?.id !== 'prerequisites' || others.length === 0) return undefined
  const own = {
    playbook: join(root, first.playbook),
    extraVars: [...(request.extraVars ?? []), ...extraVars],
    after: [],
  }
  const inputs = readInputs({ ...request, ...own }, environment.files, environment.caches)
  return simulate(inputs, { ...environment, signal: undefined, onProgress: undefined }, carryOn)
}
