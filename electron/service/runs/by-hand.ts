import { InputError } from '../../../simulator/base/errors'
import type { Workspace } from '../workspaces'
import type { AttemptRecord } from './attempt'
import { addAttempt, nextNumber } from './history'
import { refuseIfBusy } from './proposal'
import { resultOf } from './result'
import { settle } from './settle'
import { historyOf } from './standing'

/** For a control host that will never answer again. The attempt counts as far as its recording had come. */
export async function giveUp(workspace: Workspace): Promise<void> {
  const { open } = await historyOf(workspace)
  if (open?.standing !== 'out-of-contact') throw new InputError('No run is out of contact.')
  await settle(open.attempt)
}

/** For hosts that were rebuilt, which needs no uninstall. History keeps all that came before. */
export async function resetPhases(workspace: Workspace): Promise<void> {
  const number = nextNumber(workspace.id)
  refuseIfBusy(await historyOf(workspace))
  const record: AttemptRecord = {
    step: { kind: 'uninstall', title: 'Phases reset', playbook: '' },
    started: new Date().toISOString(),
    origin: 'here',
    overrides: {},
    inventory: { version: '', files: [] },
    result: resultOf(undefined, 0),
  }
  await addAttempt(workspace.id, number, record, () => undefined)
}
