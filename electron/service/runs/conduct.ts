import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../../simulator/base/errors'
import { installRecorder } from '../recorder'
import { writeAtomically } from '../store'
import type { Terminal } from '../terminals'
import { getWorkspace } from '../workspaces'
import { askAnsible } from './ansible'
import { FILES, type Attempt, type Forecast } from './attempt'
import { ansibleConcern, forecastConcern, trust, trustConcern, type Concern } from './concerns'
import { connected, follow, writeWrapper } from './follow'
import { forecastFor, isBadNews, requestOf } from './forecast'
import { addAttempt, listAttempts } from './history'
import { maskOverrides } from './overrides'
import { intentOf, type Proposal } from './proposal'
import { describeEnd } from './report'
import { settle } from './settle'
import { describeSnapshot, secretsInFiles, snapshotInventory, writeSnapshot } from './snapshot'

/** The user did not agree to a concern. */
export class Declined extends InputError {
  constructor(readonly concern: Concern) {
    super(`Not started. ${concern.text}`)
  }
}

export interface Audience {
  readonly terminal: Terminal
  consent(concern: Concern): boolean | Promise<boolean>
  /** An attempt has begun, or has got its result. */
  onAttempt?(attempt: Attempt): void
}

async function getConsent(concerns: readonly Concern[], audience: Audience): Promise<void> {
  for (const concern of concerns) if (!(await audience.consent(concern))) throw new Declined(concern)
}

/** Logs in, and checks what can only be known on the control host. */
async function prepare(proposal: Proposal, audience: Audience): Promise<Proposal> {
  const { workspace, host, concerns, standIn } = proposal
  const doubts = standIn ? [] : trustConcern(getWorkspace(workspace.id))
  await getConsent([...doubts, ...concerns.filter(({ kind }) => kind !== 'untrusted')], audience)
  if (doubts.length > 0) await trust(workspace)
  if (standIn || host.origin === 'here') return proposal

  const ansible = await askAnsible(workspace, await connected(host, audience.terminal))
  if (ansible.state === 'missing') throw new InputError(ansible.advice!)
  if (ansible.version !== proposal.ansible.version) await getConsent(ansibleConcern(ansible), audience)
  if (!(await host.ask(`if [ -d ${host.tree} ]; then echo found; fi`))) {
    throw new InputError(`${host.name} has no playbooks at ${host.tree}. Correct the control host's settings.`)
  }
  return { ...proposal, ansible }
}

function begin(proposal: Proposal, index: number, forecast: Forecast | undefined): Promise<Attempt> {
  const { workspace, host, snapshot, overrides, token, standIn } = proposal
  const { number, step, command } = proposal.runs[index]!
  if (snapshotInventory(workspace.inventories).version !== snapshot.version) {
    throw new InputError(
      `${step.title} was not started, because the inventory has changed since the run was confirmed.`,
    )
  }
  const record = {
    ...{ step, token, forecast, owner: process.pid, command: command.shown },
    started: new Date().toISOString(),
    origin: standIn ? ('simulated' as const) : host.origin,
    overrides: maskOverrides(overrides, secretsInFiles(snapshot.files)),
    inventory: describeSnapshot(snapshot),
  }
  return addAttempt(workspace.id, number, record, (folder) => {
    writeSnapshot(snapshot, folder)
    if (standIn) return
    writeWrapper(folder)
    installRecorder(join(folder, FILES.recorder))
    writeFileSync(join(folder, FILES.command), command.script, { mode: 0o600 })
    if (Object.keys(overrides).length > 0)
      writeFileSync(join(folder, FILES.overrides), JSON.stringify(overrides), { mode: 0o600 })
  })
}

async function perform(proposal: Proposal, index: number, attempt: Attempt, terminal: Terminal): Promise<Attempt> {
  const { workspace, host, standIn } = proposal
  try {
    terminal.closed.throwIfAborted()
    if (standIn) {
      const exit = await standIn({
        request: await requestOf(workspace, intentOf(proposal, index, index)),
        attempt,
        terminal,
      })
      writeAtomically(join(attempt.folder, FILES.exit), `${exit}\n`)
      return await settle(attempt)
    }
    await host.send(attempt, listAttempts(workspace.id))
  } catch (error) {
    await settle(attempt)
    throw error
  }
  return follow(host, attempt, terminal, true)
}

/**
 * Runs a proposal's commands in turn, until one does not complete. Every path to a real run of a playbook goes
 * through here. Gives the last attempt, which has no result where it was left running.
 */
export async function conduct(offered: Proposal, audience: Audience): Promise<Attempt> {
  const { terminal } = audience
  const proposal = await prepare(offered, audience)
  for (let index = 0; ; index++) {
    const { step, number, command } = proposal.runs[index]!
    // Predicted only now, so that it rests on what the steps before it recorded.
    const forecast = await forecastFor(proposal.workspace, intentOf(proposal, index, index), terminal.closed)
    if (isBadNews(forecast)) await getConsent([forecastConcern(step, forecast)], audience)
    if (terminal.interrupted) throw new InputError(`${step.title} was not started, because the run was stopped.`)
    const begun = await begin(proposal, index, forecast)
    audience.onAttempt?.(begun)
    const place = proposal.standIn ? 'simulated' : `on ${proposal.host.name}`
    terminal.say(`\n${step.title}: attempt ${number}, ${place}\n${command.shown.replace(/^/gm, '$ ')}`)
    const attempt = await perform(proposal, index, begun, terminal)
    audience.onAttempt?.(attempt)
    const last = attempt.result?.outcome !== 'complete' || index === proposal.runs.length - 1
    const { id, origin } = proposal.workspace
    // In an exercise, finding the cause is the student's job.
    terminal.say(describeEnd(attempt, listAttempts(id), last ? proposal.plan : undefined, origin !== 'exercise'))
    if (last) return attempt
  }
}
