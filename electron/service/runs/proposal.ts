import { randomBytes } from 'node:crypto'
import { InputError } from '../../../simulator/base/errors'
import type { Workspace } from '../workspaces'
import { ansibleStatus, type AnsibleStatus } from './ansible'
import type { Overrides, Step } from './attempt'
import { commandFor, type Command } from './command-line'
import { ansibleConcern, editConcern, stepConcerns, trustConcern, type Concern } from './concerns'
import type { ControlHost } from './control-host'
import type { Intent } from './forecast'
import { BusyError, nextNumber } from './history'
import { phaseStates, type PlanStep } from './phase-state'
import { runSettings, type RunOptions } from './settings'
import { snapshotInventory, type InventorySnapshot } from './snapshot'
import { standInFor, type StandIn } from './stand-ins'
import { controlHostOf, historyOf, type History } from './standing'
import { stepsFor, type Choice } from './steps'

export interface RunRequest {
  readonly choice: Choice
  readonly overrides: Overrides
  /** By default, those that the workspace last ran with. */
  readonly options?: RunOptions
  /** For the prediction alone. Ansible asks for itself. */
  readonly vaultPasswords?: readonly string[]
}

/** All that is fixed once the user has seen it: what runs is these commands, on this inventory. */
export interface Proposal extends Pick<RunRequest, 'overrides' | 'vaultPasswords'> {
  readonly token: string
  readonly workspace: Workspace
  readonly plan: readonly PlanStep[]
  readonly host: ControlHost
  readonly standIn?: StandIn
  readonly snapshot: InventorySnapshot
  readonly runs: readonly { readonly number: number; readonly step: Step; readonly command: Command }[]
  readonly options: RunOptions
  readonly ansible: AnsibleStatus
  /** Those that need no prediction. */
  readonly concerns: readonly Concern[]
}

export function refuseIfBusy({ open }: History): void {
  if (!open) return
  const name = `Attempt ${open.attempt.number}, ${open.attempt.step.title},`
  throw new BusyError(
    open.standing === 'running'
      ? `${name} is still running on this workspace.`
      : `${name} may still be running on the control host. Reconnect to it first.`,
  )
}

export const intentOf = ({ runs, overrides, ansible, vaultPasswords }: Proposal, index: number, from = 0): Intent => ({
  step: runs[index]!.step,
  before: runs.slice(from, index).map(({ step }) => step),
  overrides,
  ansibleVersion: ansible.version,
  vaultPasswords,
})

/** Works out what would run. It starts nothing and reaches no other machine. */
export async function propose(workspace: Workspace, plan: readonly PlanStep[], request: RunRequest): Promise<Proposal> {
  // Taken first: whoever starts a run after this takes the same number, and only one can have it.
  const first = nextNumber(workspace.id)
  const history = await historyOf(workspace)
  refuseIfBusy(history)
  const states = phaseStates(history.attempts, plan)
  const steps = stepsFor(request.choice, workspace, plan, states)
  if (!steps[0]) throw new InputError('Every phase is complete, so there is nothing to run.')

  const standIn = await standInFor(workspace)
  const ansible: AnsibleStatus = standIn ? { state: 'simulated' } : await ansibleStatus(workspace)
  if (ansible.state === 'missing') throw new InputError(ansible.advice!)
  const stored = runSettings(workspace.id).read()
  const settings = { ...stored, options: request.options ?? stored.options }
  const [host, snapshot, token] = [
    controlHostOf(workspace),
    snapshotInventory(workspace.inventories),
    randomBytes(4).toString('hex'),
  ]
  const { overrides, vaultPasswords } = request
  const hasOverrides = Object.keys(overrides).length > 0
  const runs = steps.map((step, index) => {
    const number = first + index
    return {
      number,
      step,
      command: commandFor({ host, settings, snapshot, step, name: { number, token }, hasOverrides }),
    }
  })

  const concerns = [
    ...(standIn ? [] : trustConcern(workspace)),
    ...stepConcerns(steps[0], plan, states),
    ...(await editConcern(workspace, plan, steps)),
    ...ansibleConcern(ansible),
  ]
  return {
    token,
    workspace,
    plan,
    host,
    standIn,
    snapshot,
    runs,
    options: settings.options,
    ansible,
    concerns,
    overrides,
    vaultPasswords,
  }
}
