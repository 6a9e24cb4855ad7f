import type { Files } from '../base/files'
import { Masker } from '../base/secrets'
import type { Step } from '../engine'
import type { Verdict } from '../explain/verdict'
import type { PythonRuntime } from '../python'
import type { Attempt } from './attempt'
import { readInputs, type Caches, type Inputs } from './inputs'
import type { PredictRequest } from './request'
import { learnFromInputs } from './secrets'
import { simulate, worksOnOwnVersion } from './simulate'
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
  /** The first failure does not happen on the Ansible that the tree asks for. */
  readonly blamesVersion: boolean
  readonly masker: Masker
  /** For a side prediction, such as the trial of a fix. */
  readonly environment: Environment
}

export interface Simulation extends Simulated {
  readonly verdict: Verdict
}

/** Says what `ansible-playbook` would do with this request. Throws InputError where its files cannot be read. */
export async function predict(request: PredictRequest, environment: Environment): Promise<Simulation> {
  const inputs = readInputs(request, environment.files, environment.caches)
  const attempt = await simulate(inputs, environment, false)
  const [failure] = attempt.run.failures
  const whole = failure ? await simulate(inputs, environment, true) : attempt
  const blamesVersion = failure !== undefined && (await worksOnOwnVersion(inputs, environment, failure))
  const masker = learnFromInputs(new Masker(), inputs, [attempt.run, whole.run])
  const simulated = { ...inputs, ...attempt, whole, blamesVersion, masker, environment }
  return { ...simulated, verdict: verdictOf(simulated) }
}
