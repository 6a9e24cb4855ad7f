import { Dialect } from '../base/dialect'
import type { RunFailure, Step } from '../engine'
import { earlierPlaybooks } from '../openshift'
import type { Environment } from '.'
import { simulateAttempt, type Attempt } from './attempt'
import { readInputs, type Inputs } from './inputs'

function attempt(inputs: Inputs, environment: Environment, carryOn: boolean, after?: Attempt): Promise<Attempt> {
  const { files, root, dialect, request } = inputs
  const { inventories, extraVars } = request
  const python = environment.python.open({ files, root, dialect, inventories, extraVars })
  const onStep = (step: Step): void => {
    environment.onProgress?.(step)
    environment.signal?.throwIfAborted()
  }
  return simulateAttempt(inputs, { python, onStep, carryOn, after })
}

/** The playbooks that are taken to have run, where a phase's own is predicted and the request names no earlier run. */
export const presumedPlaybooks = ({ request, tree, playbook }: Inputs): string[] =>
  request.after ? [] : earlierPlaybooks(tree, playbook)

/** Simulates the request's run, on the hosts as the runs before it left them. */
export async function simulate(inputs: Inputs, environment: Environment, carryOn: boolean): Promise<Attempt> {
  const request = { ...inputs.request, tags: [], skipTags: [], limit: undefined }
  let after: Attempt | undefined
  for (const playbook of presumedPlaybooks(inputs)) {
    after = await attempt({ ...inputs, request, playbook, limit: undefined, recordings: [] }, environment, true, after)
  }
  for (const earlier of inputs.request.after ?? []) {
    const own = readInputs(
      { ...request, extraVars: [], overlay: {}, ...earlier },
      environment.files,
      environment.caches,
    )
    after = await attempt(own, environment, false, after)
  }
  return attempt(inputs, environment, carryOn, after)
}

/** Finds out by trying, which covers every feature that some version of Ansible dropped or had yet to gain. */
export async function worksOnOwnVersion(
  inputs: Inputs,
  environment: Environment,
  { span }: RunFailure,
): Promise<boolean> {
  const dialect = new Dialect(inputs.tree.ansibleVersion ?? inputs.dialect.version)
  if (dialect.minor === inputs.dialect.minor) return false
  const { run } = await simulate({ ...inputs, dialect }, environment, false)
  return !run.failures.some((other) => other.span?.file === span?.file && other.span?.line === span?.line)
}
