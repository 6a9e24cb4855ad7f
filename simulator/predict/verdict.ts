import { basename } from '../base/paths'
import type { Note } from '../engine'
import type { Failure, Finding, Phase, Remark, Verdict } from '../explain/verdict'
import { failuresOf, pathOf } from './failures'
import { findingsOf } from './findings'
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
  { phases, whole }: Simulated,
  failure: Failure | undefined,
  findings: Finding[],
  unsupported: Remark[],
): Phase[] {
  const reached = new Set(phases.list.filter((phase) => phase.reached).map(({ id }) => id))
  const failing = whole.phases.list.findIndex(({ id }) => id === failure?.phase)
  const statusOf = (id: string, index: number): Phase['status'] => {
    if (index === failing) return 'fail'
    if (!reached.has(id) || (failing >= 0 && index > failing)) return 'not-reached'
    if (unsupported.some(({ phase }) => phase === id)) return 'unknown'
    return findings.some((finding) => finding.phase === id && stands(finding)) ? 'at-risk' : 'pass'
  }
  return whole.phases.list.map(({ id, title, playbook }, index) => ({
    id,
    title,
    status: statusOf(id, index),
    playbook,
  }))
}

export function verdictOf(simulated: Simulated): Verdict {
  const { root, playbook, tree, dialect, inventory, run, cluster, recordings, loader } = simulated
  const beyondModel = recordings.length === 0 ? cluster.cannotKnow(playbook) : undefined
  // On hosts that the model cannot describe, a failure says more about the model than about the install.
  const [failure, ...laterFailures] = beyondModel ? [] : failuresOf(simulated)
  const findings = findingsOf(simulated)
  const unsupported = [...(beyondModel ? [general(beyondModel)] : []), ...remarks(simulated, run.unsupported)]
  const locked = loader.locked.map((path) =>
    general(`The vault file ${basename(path)}, which no password opened, sets all that is needed of it.`),
  )
  return {
    outcome: failure ? 'fail' : unsupported.length > 0 ? 'unknown' : findings.some(stands) ? 'at-risk' : 'pass',
    failure,
    laterFailures,
    findings,
    risks: [],
    phases: phaseStatuses(simulated, failure, findings, unsupported),
    assumptions: [...locked, ...remarks(simulated, run.assumptions)],
    unsupported,
    tree: { root, release: tree.release },
    ansibleVersion: dialect.version,
    hostCount: inventory.hosts.size,
    resultCount: run.steps.reduce((sum, { results }) => sum + results.length, 0),
  }
}
