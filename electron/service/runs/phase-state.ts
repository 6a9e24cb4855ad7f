import { z } from 'zod'
import { dirname } from '../../../simulator/base/paths'
import type { PlannedPhase } from '../../../simulator/openshift'
import { removesSomething, type Attempt, type RunPhase } from './attempt'
import { sinceUninstall } from './history'

export type PlanStep = PlannedPhase

export const planSchema = z.array(z.object({ id: z.string(), title: z.string(), playbook: z.string() })).readonly()

/** What really happened to a phase, last. */
export interface PhaseState {
  /** `assumed`: no run of it is known, but an imported run began after it. */
  readonly status: RunPhase['status'] | 'assumed' | 'out-of-contact'
  readonly attempt: number
  readonly seconds?: number
}

export type PhaseStates = Readonly<Record<string, PhaseState>>

/** The run that is going on, as far as it has come. */
export interface OpenRun {
  readonly status: 'running' | 'out-of-contact'
  readonly phases: readonly RunPhase[]
}

export const PREREQUISITES = 'prerequisites'

export const isDone = (state: PhaseState | undefined): boolean =>
  state?.status === 'complete' || state?.status === 'assumed'

type Change = Pick<PhaseState, 'status' | 'seconds'> & { readonly id: string }

function changesBy({ step, result }: Attempt, plan: readonly PlanStep[], open?: OpenRun): Change[] {
  const status = result?.outcome ?? open?.status ?? 'running'
  const passed = (result?.phases ?? open?.phases ?? []).map((phase) =>
    phase.status === 'running' ? { ...phase, status } : phase,
  )
  switch (step.kind) {
    // The whole playbook counts, not its checkpoint: some set none, and hosts can fail before or after one.
    case 'phase':
      return [...passed, { id: step.phase!, status, seconds: result?.seconds }]
    case 'install':
      if (passed.length > 0 || status !== 'complete') return passed
      return plan.filter(({ id }) => id !== PREREQUISITES).map(({ id }) => ({ id, status }))
    // An upgrade or a scale-up passes checkpoints of the same names, for other work.
    case 'playbook':
    case 'uninstall':
      return []
  }
}

/** Someone who comes with the log of a late phase has been through the earlier ones. */
function assumedBy(attempt: Attempt, changes: readonly Change[], plan: readonly PlanStep[]): readonly PlanStep[] {
  if (attempt.origin !== 'log') return []
  const first = plan.findIndex(({ id }) =>
    changes.some((change) => change.id === id && (attempt.step.kind === 'phase' || change.status === 'complete')),
  )
  return plan.slice(0, Math.max(0, first))
}

/** A component's own uninstall lies beside the playbook that installs it. */
const undoneBy = ({ step, result }: Attempt, plan: readonly PlanStep[]): readonly PlanStep[] =>
  removesSomething(step) && result?.changed
    ? plan.filter(({ playbook }) => dirname(playbook) === dirname(step.playbook))
    : []

/** By the phase's id. One that has not run since the last uninstall has no entry. */
export function phaseStates(attempts: readonly Attempt[], plan: readonly PlanStep[], open?: OpenRun): PhaseStates {
  const states = new Map<string, PhaseState>()
  for (const attempt of sinceUninstall(attempts)) {
    const changes = changesBy(attempt, plan, open)
    for (const { id } of assumedBy(attempt, changes, plan)) {
      if (!states.has(id)) states.set(id, { status: 'assumed', attempt: attempt.number })
    }
    for (const { id } of undoneBy(attempt, plan)) states.delete(id)
    for (const { id, status, seconds } of changes) states.set(id, { status, seconds, attempt: attempt.number })
  }
  return Object.fromEntries(states)
}

export const remainingSteps = (plan: readonly PlanStep[], states: PhaseStates): PlanStep[] =>
  plan.filter(({ id }) => !isDone(states[id]))

/** The steps before this one that have yet to complete. */
export const blockersOf = (id: string, plan: readonly PlanStep[], states: PhaseStates): PlanStep[] =>
  remainingSteps(
    plan.slice(
      0,
      Math.max(
        0,
        plan.findIndex((step) => step.id === id),
      ),
    ),
    states,
  )
