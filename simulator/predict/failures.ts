import { relativeTo } from '../base/paths'
import type { Span } from '../base/span'
import { shorten } from '../base/text'
import type { RunFailure } from '../engine'
import { explainFailure } from '../explain/causes'
import { withSourceLine } from '../explain/source-line'
import type { Failure } from '../explain/verdict'
import type { Attempt, Simulated } from '.'
import { secondsOf } from './attempt'
import { withFixes } from './fixes'

const MAX_MESSAGE = 4000
const MAX_LATER_FAILURES = 20

export const pathOf = (root: string, span: Span | undefined): string | undefined =>
  span && `${relativeTo(root, span.file)}:${span.line}`

/** The failures of a run by their place in the playbooks, in order. */
function byPlace(root: string, failures: readonly RunFailure[]): RunFailure[][] {
  const groups = new Map<string, RunFailure[]>()
  for (const failure of failures) {
    // One task file can check several things in turn, as when it is included for each component.
    const key = [failure.span, ...(failure.step?.includes ?? [])].map((span) => pathOf(root, span)).join()
    const group = groups.get(key) ?? []
    groups.set(key, group)
    group.push(failure)
  }
  return [...groups.values()]
}

function describe(simulated: Simulated, { phases, replay, run }: Attempt, [first, ...others]: RunFailure[]): Failure[] {
  if (!first) return []
  const { root, loader, masker } = simulated
  const { causes, chain } = explainFailure(first, simulated)
  const phase = phases.of(first.step)
  const hosts = [first, ...others].flatMap(({ result }) => result?.host ?? [])
  return [
    {
      phase: phases.checkpointed ? phase : null,
      restart: phases.list.find(({ id }) => id === phase)?.playbook ?? null,
      task: first.result ? masker.text(first.result.step.name) : null,
      path: pathOf(root, first.span) ?? null,
      hosts: [...new Set(hosts)].sort(),
      message: shorten(masker.text(first.message), MAX_MESSAGE),
      causes: causes.map((cause, index) => (index === 0 ? withSourceLine(cause, loader, masker) : cause)),
      chain,
      fixes: [],
      secondsIn: secondsOf(replay, run.steps.slice(0, (first.step?.index ?? -1) + 1)),
      recordedKey: first.result && replay?.recordedKey(first.result),
    },
  ]
}

/** Whether a failure only follows from an earlier one: it blames what that one blamed, or nothing of the user's. */
function isEcho({ causes: [cause], message }: Failure, earlier: readonly Failure[]): boolean {
  if (!cause || (cause.kind === 'missing-variable' && !message.includes(cause.name))) return true
  return earlier.some(
    (other) => other.message === message || other.causes.slice(0, 2).some(({ name }) => name === cause.name),
  )
}

function blamingVersion(failure: Failure, value: string): Failure {
  const name = 'ansible_version'
  return {
    ...failure,
    causes: [{ name, kind: 'site', value }, ...failure.causes.filter((cause) => cause.name !== name)],
  }
}

/** The first failure that stands, then the independent ones that would follow once it is mended. */
export function failuresOf(simulated: Simulated): Failure[] {
  const { root, run, whole } = simulated
  const failures = describe(simulated, simulated, byPlace(root, run.failures)[0] ?? []).map((failure) =>
    simulated.blamesVersion ? blamingVersion(failure, simulated.dialect.version) : failure,
  )
  for (const group of byPlace(root, whole.run.failures).slice(1, MAX_LATER_FAILURES)) {
    failures.push(...describe(simulated, whole, group).filter((failure) => !isEcho(failure, failures)))
  }
  return failures.map((failure) => withFixes(simulated, failure))
}
