import type { Verdict } from '../../../simulator/explain/verdict'
import type { EarlierRun, PredictRequest } from '../../../simulator/predict/request'
import type { Installed } from '../../../simulator/queries/installed'
import { shortcutsIn } from '../../../simulator/training/shortcuts'
import type { Attempt, Overrides } from '../runs/attempt'
import { asExtraVars, unmasked } from '../runs/overrides'
import { isDone, phaseStates, type PhaseStates, type PlanStep } from '../runs/phase-state'
import { snapshotInventory } from '../runs/snapshot'
import type { Exercise } from './course'
import type { Examine } from './examiner'
import { requestIn } from './site'

export interface Criterion {
  readonly text: string
  /** Undefined until the install has finished. To say so sooner would tell the student what the next run will do. */
  readonly met?: boolean
  /** Why it is not met. */
  readonly reasons: readonly string[]
}

export interface Grade {
  readonly solved: boolean
  readonly criteria: readonly Criterion[]
}

/** What a student has done. */
export interface Work {
  /** The whole install, from their inventory as it is now. */
  readonly request: PredictRequest
  readonly attempts: readonly Attempt[]
  /** Those attempts, to be simulated. */
  readonly runs: readonly EarlierRun[]
}

const criterion = (text: string, reasons: readonly string[] | undefined): Criterion => ({
  text,
  met: reasons && reasons.length === 0,
  reasons: reasons ?? [],
})

/** The hosts as the runs left them. Before any run, they are as a run with no tasks leaves them. */
export const hostsAfter = ({ request, runs }: Pick<Work, 'request' | 'runs'>): PredictRequest =>
  runs.length === 0
    ? { ...request, skipTags: ['all', 'always'] }
    : { ...request, ...runs.at(-1), after: runs.slice(0, -1) }

const versionOf = ({ inventories }: PredictRequest): string => snapshotInventory([...inventories]).version

const planOf = ({ phases }: Verdict): PlanStep[] =>
  phases.flatMap(({ id, title, playbook }) => (playbook ? [{ id, title, playbook }] : []))

/** Those that the completed phases ran with. They are as much a part of the install as the inventory is. */
function overridesInForce(attempts: readonly Attempt[], plan: readonly PlanStep[], states: PhaseStates): Overrides {
  const numbers = plan.flatMap(({ id }) => (isDone(states[id]) ? states[id]!.attempt : []))
  return Object.assign(
    {},
    ...attempts.filter(({ number }) => numbers.includes(number)).map(({ overrides }) => unmasked(overrides)),
  )
}

function faultsOf({ outcome, failure, findings, phases, unsupported }: Verdict): string[] {
  if (outcome === 'pass') return []
  if (outcome === 'unknown') return [`The simulator cannot tell: ${unsupported[0]?.text}`]
  const id = failure ? failure.phase : findings.find(({ severity }) => severity === 'error')?.phase
  const title = phases.find((phase) => phase.id === id)?.title
  return [`A fresh install with these settings would still go wrong${title ? `, in ${title}` : ''}.`]
}

function startedOver({ fails }: Exercise, attempts: readonly Attempt[], states: PhaseStates): string[] {
  if (attempts.some(({ step }) => step.kind === 'uninstall'))
    return ['The cluster was uninstalled. Start the exercise again.']
  const state = states[fails ?? '']
  const whole = isDone(state) && attempts.find(({ number }) => number === state?.attempt)?.step.kind === 'install'
  return whole ? ['The whole install ran again. Run the phase that had failed by itself.'] : []
}

const staleFiles = (clean: Installed, installed: Installed): string[] =>
  Object.entries(clean).flatMap(([host, files]) =>
    Object.keys(files)
      .filter((path) => files[path] !== installed[host]?.[path])
      .map((path) => `${path} on ${host} is not what these settings would install.`),
  )

function lacks({ host, path, holds }: Exercise['files'][number], installed: Installed): string[] {
  const hosts = host ? [installed[host]] : Object.values(installed)
  return hosts.some((files) => files?.[path]?.includes(holds))
    ? []
    : [`${path}${host ? ` on ${host}` : ''} does not show that.`]
}

/** Judges by what the settings do and never by how they are written, so any sound fix passes. Throws InputError. */
export async function grade(exercise: Exercise, work: Work, examine: Examine): Promise<Grade> {
  const { rules, keep } = exercise
  const { request, attempts } = work
  const broken = requestIn(exercise)
  const start = await examine(broken, ({ query }) => query('choices', { keep }))
  const plan = await examine(request, async ({ verdict }) => planOf(verdict))
  const states = phaseStates(attempts, plan)
  const remaining = plan.filter(({ id }) => !isDone(states[id])).map(({ title }) => title)
  // A playbook with no phases that run alone is finished by a whole run.
  const finished = remaining.length === 0 && attempts.some(({ result }) => result?.outcome === 'complete')

  const extraVars = asExtraVars(overridesInForce(attempts, plan, states))
  const clean = await examine({ ...request, extraVars }, async ({ verdict, query }) => ({
    verdict,
    choices: await query('choices', { keep }),
    installed: finished && rules.includes('apply-everything') ? await query('installed', undefined) : undefined,
  }))
  const installed = finished ? await examine(hostsAfter(work), ({ query }) => query('installed', undefined)) : undefined
  const edited = versionOf(request) !== versionOf(broken)

  const criteria = [
    criterion('Every phase is complete', finished ? [] : undefined),
    criterion('The cause is gone', installed && faultsOf(clean.verdict)),
    ...exercise.files.map((file) => criterion(file.says, installed && lacks(file, installed))),
    rules.includes('apply-everything') &&
      criterion('Every change has reached the hosts', installed && staleFiles(clean.installed ?? {}, installed)),
    rules.includes('resume') &&
      criterion('The install was resumed, not begun again', startedOver(exercise, attempts, states)),
    rules.includes('leave-inventory') &&
      criterion('The inventory is as it was', edited ? ['It has been edited. Undo that, and save.'] : []),
    criterion(
      'No check, feature or host was given up',
      shortcutsIn(start, clean.choices, { keep, mayDropHosts: rules.includes('may-drop-hosts') }),
    ),
  ].filter((entry) => entry !== false)
  return { solved: criteria.every(({ met }) => met), criteria }
}
