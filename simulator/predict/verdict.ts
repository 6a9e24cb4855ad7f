import { InputError } from '../base/errors'
import { basename } from '../base/paths'
import { plural } from '../base/text'
import type { Note } from '../engine'
import type { Failure, Finding, Phase, Remark, Risk, Verdict } from '../explain/verdict'
import { secondsOf } from './attempt'
import { failuresOf, pathOf } from './failures'
import { findingsOf } from './findings'
import { presumedPlaybooks } from './simulate'
import type { Simulated } from '.'

const stands = ({ severity, silenced }: Finding): boolean => severity === 'error' && silenced === undefined

const general = (text: string): Remark => ({ text, phase: null, hosts: [] })

function remarks({ root, phases, masker }: Simulated, notes: readonly Note[]): Remark[] {
  return notes.map(({ text, step, hosts }) => ({
    text: masker.text(text),
    phase: phases.of(step),
    path: pathOf(root, step?.span),
    hosts,
  }))
}

/** In the order of the whole run, so that the phases after a failure are those that this inventory needs. */
function phaseStatuses(
  { run, phases, whole }: Simulated,
  failure: Failure | undefined,
  findings: Finding[],
  unsupported: Remark[],
): Phase[] {
  const reached = new Set(phases.list.filter((phase) => phase.reached).map(({ id }) => id))
  const failedIn = failure && phases.of(run.failures[0]?.step)
  const failing = whole.phases.list.findIndex(({ id }) => id === failedIn)
  const statusOf = (id: string, index: number): Phase['status'] => {
    if (index === failing) return 'fail'
    if (!reached.has(id) || (failing >= 0 && index > failing)) return 'not-reached'
    if (unsupported.some(({ phase }) => phase === id)) return 'unknown'
    return findings.some((finding) => finding.phase === id && stands(finding)) ? 'at-risk' : 'pass'
  }
  const { replay } = whole
  return whole.phases.list.map(({ id, title, playbook }, index) => {
    const seconds =
      replay &&
      secondsOf(
        replay,
        whole.run.steps.filter((step) => whole.phases.of(step) === id),
      )
    return { id, title, status: statusOf(id, index), playbook, seconds }
  })
}

function risksOf({ run, replay, phases, masker }: Simulated): Risk[] {
  return (replay?.risks(run) ?? []).map(({ step, message, ...risk }) => ({
    ...risk,
    message: masker.text(message),
    phase: phases.of(step),
  }))
}

/** With no password a vault is unknown. With a wrong one the real run would stop, so to go on would mislead. */
function checkPasswords({ loader: { locked, vault } }: Simulated): void {
  const [file] = locked
  if (file !== undefined && vault.isGivenInVain)
    throw new InputError(`The vault password that was given does not open this file${vault.hint}.`, {
      file,
      line: 1,
      column: 1,
    })
}

export function verdictOf(simulated: Simulated): Verdict {
  checkPasswords(simulated)
  const { root, playbook, tree, dialect, inventory, run, cluster, recordings, loader } = simulated
  const beyondModel = recordings.length === 0 ? cluster.cannotKnow(playbook) : undefined
  // On hosts that the model cannot describe, a failure says more about the model than about the install.
  const failures = beyondModel ? [] : failuresOf(simulated)
  // What the simulator could not do might have prevented a later failure, or failed before it.
  const isCertain = !run.unsupported.some(({ step }) => (step?.index ?? -1) <= (run.failures[0]?.step?.index ?? -1))
  const failure = isCertain ? failures[0] : undefined
  const risks = risksOf(simulated)
  const findings = findingsOf(simulated, risks, failures)
  const unsupported = [...(beyondModel ? [general(beyondModel)] : []), ...remarks(simulated, run.unsupported)]
  const presumed = presumedPlaybooks(simulated).length > 0 ? [general('The earlier phases have run.')] : []
  const locked = loader.locked.map((path) =>
    general(`The vault file ${basename(path)}, which no password opened, sets all that is needed of it.`),
  )
  const damaged = recordings.reduce((sum, { damagedLines }) => sum + damagedLines, 0)
  const unread =
    damaged > 0 ? [general(`The ${plural(damaged, 'unreadable line')} of the recording held no failure.`)] : []
  return {
    outcome: failure ? 'fail' : unsupported.length > 0 ? 'unknown' : findings.some(stands) ? 'at-risk' : 'pass',
    failure,
    laterFailures: failures.slice(failure ? 1 : 0),
    findings,
    risks,
    phases: phaseStatuses(simulated, failure, findings, unsupported),
    assumptions: [...presumed, ...locked, ...unread, ...remarks(simulated, run.assumptions)],
    unsupported,
    tree: { root, release: tree.release },
    ansibleVersion: dialect.version,
    hostCount: inventory.hosts.size,
    resultCount: run.steps.reduce((sum, { results }) => sum + results.length, 0),
  }
}
