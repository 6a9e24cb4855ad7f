import type { Files } from '../base/files'
import type { Masker } from '../base/secrets'
import type { Step } from '../engine'
import type { Verdict } from '../explain/verdict'
import type { PythonRuntime } from '../python'
import { maskerFor } from '../recording'
import { simulateAttempt, type Attempt } from './attempt'
import { readInputs, type Caches, type Inputs } from './inputs'
import type { PredictRequest } from './request'
import { verdictOf } from './verdict'

export { createCaches, type Caches } from './inputs'
export type { Attempt, Inputs, PredictRequest }

export interface Environment {
  readonly files: Files
  readonly python: PythonRuntime
  readonly caches: Caches
  readonly signal?: AbortSignal
  readonly onProgress?: (step: Step) => void
}

/** What was simulated. Its own `run` ends where the real one would. */
export interface Simulated extends Inputs, Attempt {
  /** The same run carried on past its failures, or the very same attempt where it has none. */
  readonly whole: Attempt
  readonly masker: Masker
  /** For a side prediction, such as the trial of a fix. */
  readonly environment: Environment
}

export interface Simulation extends Simulated {
  readonly verdict: Verdict
}

/** Simulates the request's run, after the earlier runs that it names. */
async function simulate(inputs: Inputs, environment: Environment, carryOn: boolean): Promise<Attempt> {
  const { files, caches, signal, onProgress } = environment
  const onStep = (step: Step): void => {
    onProgress?.(step)
    signal?.throwIfAborted()
  }
  const attempt = (own: Inputs, options: { carryOn: boolean; after?: Attempt }): Promise<Attempt> => {
    const { inventories, extraVars } = own.request
    const python = environment.python.open({
      files: own.files,
      root: own.root,
      dialect: own.dialect,
      inventories,
      extraVars,
    })
    return simulateAttempt(own, { python, onStep, ...options })
  }
  let after: Attempt | undefined
  for (const earlier of inputs.request.after ?? []) {
    const request = { ...inputs.request, extraVars: [], overlay: {}, ...earlier }
    after = await attempt(readInputs(request, files, caches), { carryOn: false, after })
  }
  return attempt(inputs, { carryOn, after })
}

/** Says what `ansible-playbook` would do with this request. Throws InputError where its files cannot be read. */
export async function predict(request: PredictRequest, environment: Environment): Promise<Simulation> {
  const inputs = readInputs(request, environment.files, environment.caches)
  const attempt = await simulate(inputs, environment, false)
  const whole = attempt.run.failures.length === 0 ? attempt : await simulate(inputs, environment, true)
  const masker = maskerFor(inputs.snapshot, inputs.loader.vault.revealed)
  const simulated = { ...inputs, ...attempt, whole, masker, environment }
  return { ...simulated, verdict: verdictOf(simulated) }
}
