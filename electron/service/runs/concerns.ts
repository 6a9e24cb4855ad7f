import { impactOfEdit } from '../impact'
import { updateWorkspace, type Workspace } from '../workspaces'
import type { AnsibleStatus } from './ansible'
import { removesSomething, type Forecast, type Step } from './attempt'
import { blockersOf, type PhaseStates, type PlanStep } from './phase-state'

/** Something that the user must agree to before a run starts. */
export interface Concern {
  readonly kind: 'untrusted' | 'blocked' | 'edit' | 'uninstall' | 'ansible' | 'forecast'
  /** Consent is given to this, so agreeing to one predicted failure is not agreeing to another. */
  readonly key: string
  readonly text: string
}

const concern = (kind: Concern['kind'], text: string): Concern => ({ kind, key: `${kind}: ${text}`, text })

export const trustConcern = ({ untrusted }: Workspace): Concern[] =>
  untrusted
    ? [
        concern(
          'untrusted',
          'These playbooks came in a bundle. A real run lets them do anything that you can, on the control host and on every host.',
        ),
      ]
    : []

export const trust = ({ id }: Workspace): Promise<Workspace> =>
  updateWorkspace(id, (trusted) => delete trusted.untrusted)

export const ansibleConcern = ({ state, advice = '' }: AnsibleStatus): Concern[] =>
  state === 'unsupported' ? [concern('ansible', advice)] : []

export function forecastConcern({ title }: Step, { outcome, task, path, message }: Forecast): Concern {
  const text = outcome === 'fail' ? `is predicted to fail${task ? ` at "${task}"` : ''}` : 'is at risk'
  return {
    kind: 'forecast',
    key: `forecast: ${title} ${outcome} ${path ?? message}`,
    text: `${title} ${text}: ${message}`,
  }
}

const listed = (steps: readonly PlanStep[]): string =>
  new Intl.ListFormat('en-GB').format(steps.map(({ title }) => title))

export function stepConcerns(step: Step, plan: readonly PlanStep[], states: PhaseStates): Concern[] {
  const blockers = step.phase ? blockersOf(step.phase, plan, states) : []
  const loss =
    step.kind === 'uninstall'
      ? 'OpenShift and its data from every host, and resets the phases'
      : 'a part of the cluster'
  return [
    ...(blockers.length > 0
      ? [concern('blocked', `${step.title} is blocked: ${listed(blockers)} must complete first.`)]
      : []),
    ...(removesSomething(step) ? [concern('uninstall', `This removes ${loss}. It cannot be undone.`)] : []),
  ]
}

/** An edit since some phases completed, which these steps would not apply. It rests on the latest prediction. */
export async function editConcern(
  workspace: Workspace,
  plan: readonly PlanStep[],
  steps: readonly Step[],
): Promise<Concern[]> {
  if (workspace.origin === 'exercise' || steps.some(({ kind }) => kind === 'uninstall' || kind === 'playbook'))
    return []
  // Where there is no prediction to ask, the command's own says why.
  const impact = await impactOfEdit(workspace, plan).catch(() => undefined)
  if (!impact || impact.kind === 'resume') return []
  const goesBack = steps.some(({ kind, phase }) => kind === 'install' || phase === impact.phase?.id)
  return impact.kind === 'go-back' && goesBack ? [] : [concern('edit', impact.advice)]
}
