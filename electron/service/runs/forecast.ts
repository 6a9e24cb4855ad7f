import { InputError } from '../../../simulator/base/errors'
import { resolveFrom } from '../../../simulator/base/paths'
import type { Verdict } from '../../../simulator/explain/verdict'
import type { EarlierRun, PredictRequest } from '../../../simulator/predict/request'
import { diskFiles } from '../disk-files'
import { predictAside } from '../prediction/simulators'
import { describeError } from '../server/describe-error'
import { SimulatorDied } from '../simulator'
import { requestFor, type Workspace } from '../workspaces'
import type { Attempt, Forecast, Overrides, Result, RunFailure, Step } from './attempt'
import { inventoryOf, listAttempts, sinceUninstall } from './history'
import { asExtraVars, unmasked } from './overrides'
import { isUnexplained } from './result'

/** The runs that left the hosts as they are, for `PredictRequest.after`. A plain repeat counts once. */
export function earlierRuns(workspace: Workspace, attempts: readonly Attempt[]): EarlierRun[] {
  const ran = sinceUninstall(attempts).filter(({ result }) => result && result.resultCount > 0)
  return ran
    .map((attempt) => ({
      playbook: resolveFrom(workspace.root, attempt.step.playbook),
      extraVars: asExtraVars(unmasked(attempt.overrides)),
      overlay: inventoryOf(attempt),
    }))
    .filter((run, index, all) => diskFiles.kind(run.playbook) && JSON.stringify(run) !== JSON.stringify(all[index - 1]))
}

export interface Intent {
  readonly step: Step
  readonly overrides: Overrides
  /** Steps that have yet to run, and will before this one. */
  readonly before: readonly Step[]
  readonly ansibleVersion?: string
  readonly vaultPasswords?: readonly string[]
}

/** The very command, on the hosts as earlier attempts left them. */
export async function requestOf(workspace: Workspace, intent: Intent): Promise<PredictRequest> {
  const request = await requestFor(workspace)
  const runOf = ({ playbook }: Step): EarlierRun => ({
    playbook: resolveFrom(workspace.root, playbook),
    extraVars: asExtraVars(intent.overrides),
  })
  return {
    ...request,
    ...runOf(intent.step),
    after: [...earlierRuns(workspace, listAttempts(workspace.id)), ...intent.before.map(runOf)],
    ansibleVersion: intent.ansibleVersion ?? request.ansibleVersion,
    vaultPasswords: [...(request.vaultPasswords ?? []), ...(intent.vaultPasswords ?? [])],
  }
}

const NOWHERE = { phase: null, task: null, path: null }

function forecastOf({ outcome, failure, findings, risks, phases, unsupported }: Verdict): Forecast {
  if (failure)
    return { outcome: 'fail', phase: failure.phase, task: failure.task, path: failure.path, message: failure.message }
  if (outcome === 'unknown') return { outcome, ...NOWHERE, message: unsupported[0]?.text ?? '' }
  // A mistake that only a later phase would hit does not stop this one.
  const finding = findings
    .filter(({ id, severity, silenced }) => severity === 'error' && !silenced && id !== 'recorded-failure')
    .find(({ phase }) => phase === null || phases.some(({ id }) => id === phase))
  if (finding) return { outcome: 'at-risk', ...NOWHERE, phase: finding.phase, message: finding.message }
  const [risk] = risks
  return risk
    ? { outcome: 'at-risk', ...NOWHERE, phase: risk.phase, task: risk.task, message: risk.message, retry: true }
    : { outcome: 'pass', ...NOWHERE, message: '' }
}

/** Undefined in an exercise, where the student does the predicting. A run does not depend on the simulator. */
export async function forecastFor(
  workspace: Workspace,
  intent: Intent,
  signal?: AbortSignal,
): Promise<Forecast | undefined> {
  if (workspace.origin === 'exercise') return undefined
  try {
    return forecastOf(await predictAside(workspace, await requestOf(workspace, intent), { signal }))
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SimulatorDied)) throw error
    return { outcome: 'unknown', ...NOWHERE, message: describeError(error) }
  }
}

/** To try again after a mend is what the user came for, so that is not asked about. */
export const isBadNews = (forecast: Forecast | undefined): forecast is Forecast =>
  forecast?.outcome === 'fail' || (forecast?.outcome === 'at-risk' && !forecast.retry)

export interface Score {
  /** `open`: there is nothing to hold the prediction to. */
  readonly kind: 'hit' | 'miss' | 'open'
  readonly text: string
}

function isWherePredicted({ outcome, retry, phase, task, path }: Forecast, failure: RunFailure): boolean {
  if (retry) return failure.task?.endsWith(task ?? '') ?? false
  if (outcome === 'at-risk') return phase === null || phase === failure.phase
  // An error outside any task has a place in the prediction, and none in the run.
  return path === failure.path || (task === null && failure.task === null)
}

const DISK_FULL = /No space left on device|Disk quota exceeded/

/** Predicted against actual. To fail somewhere else than predicted is a miss too. */
export function scoreOf(forecast: Forecast, { outcome, failures }: Result): Score {
  const [failure] = failures
  if (forecast.outcome === 'unknown') return { kind: 'open', text: 'The prediction could not tell.' }
  if (outcome === 'interrupted' && !failure)
    return { kind: 'open', text: 'It was interrupted before the prediction could be judged.' }
  if (!failure && forecast.retry) return { kind: 'open', text: 'It got past the task where it stopped before.' }
  if (!failure) {
    return forecast.outcome === 'pass'
      ? { kind: 'hit', text: 'It completed, as predicted.' }
      : {
          kind: 'miss',
          text: `It was predicted to ${forecast.outcome === 'fail' ? 'fail' : 'be at risk'}, and it completed.`,
        }
  }
  if (isUnexplained(failure)) return { kind: 'open', text: 'Without the cause, the prediction cannot be judged.' }
  if (forecast.outcome !== 'pass' && isWherePredicted(forecast, failure))
    return { kind: 'hit', text: 'It failed where predicted.' }
  if (DISK_FULL.test(failure.message))
    return { kind: 'open', text: 'A disk filled up before the prediction could be judged.' }
  return forecast.outcome === 'pass'
    ? { kind: 'miss', text: 'It was predicted to pass, and it failed.' }
    : { kind: 'miss', text: 'It was predicted to fail, and it failed somewhere else.' }
}
