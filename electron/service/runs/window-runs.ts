import { createReadStream } from 'node:fs'
import { InputError } from '../../../simulator/base/errors'
import type { Service } from '../api'
import { describeError } from '../server/describe-error'
import { closeTab, fromText, listTabs, openTab, type Tab, type TabInfo } from '../terminals'
import type { Workspace } from '../workspaces'
import { FILES, type Attempt } from './attempt'
import { conduct } from './conduct'
import { pickUp } from './follow'
import { BusyError, listAttempts, readAttempt } from './history'
import type { PlanStep } from './phase-state'
import type { Proposal } from './proposal'
import { describeEnd } from './report'
import { historyOf } from './standing'

const runTabOf = (workspace: string): TabInfo | undefined => listTabs(workspace).find(({ kind }) => kind === 'run')

const tabTitle = ({ step, number, origin }: Attempt): string =>
  `${step.title}, attempt ${number}${origin === 'simulated' ? ' (simulated)' : ''}`

/** A workspace has one tab for runs. The output of earlier ones is in its history. */
function openRunTab(service: Service, workspace: string, title: string, work: (tab: Tab) => Promise<unknown>): TabInfo {
  const before = runTabOf(workspace)
  if (before?.busy) throw new BusyError('A run is going on in the terminal.')
  if (before) closeTab(before.id)
  return openTab({ workspace, title, kind: 'run' }, (tab) =>
    work(tab)
      .catch((error: unknown) => {
        service.emit('notice', { tone: 'error', text: describeError(error) })
        throw error
      })
      .finally(() => service.emit('runs.changed', { workspace })),
  )
}

/** @param accepted the keys of the concerns that the user saw and agreed to */
export function startInWindow(service: Service, proposal: Proposal, accepted: readonly string[]): TabInfo {
  const workspace = proposal.workspace.id
  return openRunTab(service, workspace, proposal.runs[0]!.step.title, ({ terminal, rename }) =>
    conduct(proposal, {
      terminal,
      consent: ({ key }) => accepted.includes(key),
      onAttempt(attempt) {
        rename(tabTitle(attempt))
        service.emit('runs.changed', { workspace })
      },
    }),
  )
}

/** Shows the run that is open, whoever started it. */
export async function followInWindow(
  service: Service,
  workspace: Workspace,
  plan: readonly PlanStep[],
): Promise<TabInfo | undefined> {
  const attempt = (await historyOf(workspace)).open?.attempt
  const shown = runTabOf(workspace.id)
  if (!attempt || shown?.busy) return shown
  return openRunTab(service, workspace.id, tabTitle(attempt), async ({ terminal }) =>
    terminal.say(describeEnd(await pickUp(workspace, attempt, terminal), listAttempts(workspace.id), plan)),
  )
}

export function showOutput(workspace: string, number: number): TabInfo {
  const attempt = readAttempt(workspace, number)
  if (!attempt) throw new InputError(`There is no attempt ${number}.`)
  const title = `Output of attempt ${number}`
  const output = fromText(() =>
    createReadStream(`${attempt.folder}/${FILES.output}`, { encoding: 'utf8', highWaterMark: 32 * 1024 }),
  )
  return (
    listTabs(workspace).find((tab) => tab.title === title) ??
    openTab({ workspace, title, kind: 'output' }, ({ terminal }) => terminal.run(output))
  )
}
