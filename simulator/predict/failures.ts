import { groupBy } from '../base/group-by'
import { relativeTo } from '../base/paths'
import type { Span } from '../base/span'
import { shorten } from '../base/text'
import { anyRead, type RunFailure } from '../engine'
import { explainFailure, type Explanation } from '../explain/causes'
import { withSourceLine } from '../explain/source-line'
import type { Failure } from '../explain/verdict'
import type { Attempt, Simulated } from '.'
import { secondsOf } from './attempt'
import { withFixes } from './fixes'
import { blamingHostNames } from './misread-hosts'
import { settingsOf } from './settings'

const MAX_MESSAGE = 4000
const MAX_LATER_FAILURES = 20

export const pathOf = (root: string, span: Span | undefined): string | undefined =>
  span && `${relativeTo(root, span.file)}:${span.line}`

type Group = [RunFailure, ...RunFailure[]]

/** The failures of a run by their place in the playbooks, in order. */
function byPlace(root: string, failures: readonly RunFailure[]): Group[] {
  // One task file can check several things in turn, as when it is included for each component.
  const placeOf = ({ span, step }: RunFailure): string =>
    [span, ...(step?.includes ?? [])].map((one) => pathOf(root, one)).join()
  return [...groupBy(failures, placeOf).values()]
}

/** @param group the failures at one place, of which the first is explained */
function describe(
  simulated: Simulated,
  { phases, replay, run }: Attempt,
  group: Group,
  { causes, chain }: Explanation,
): Failure {
  const { root, loader, masker } = simulated
  const [first] = group
  const phase = phases.of(first.step)
  return {
    phase: phases.checkpointed ? phase : null,
    restart: phases.list.find(({ id }) => id === phase)?.playbook ?? null,
    task: first.result ? masker.text(first.result.step.name) : null,
    path: pathOf(root, first.span) ?? null,
    hosts: [...new Set(group.flatMap(({ result }) => result?.host ?? []))].sort(),
    message: shorten(masker.text(first.message), MAX_MESSAGE),
    causes: causes.map((cause, index) => (index === 0 ? withSourceLine(cause, loader, masker) : cause)),
    chain,
    fixes: [],
    secondsIn: secondsOf(replay, run.steps.slice(0, (first.step?.index ?? -1) + 1)),
    recordedKey: first.result && replay?.recordedKey(first.result),
  }
}

/** An unset switch that let the task run, where what made it fail is a host's answer. */
const isBystander = (name: string, { message, decisive }: RunFailure): boolean =>
  !message.includes(name) && anyRead(decisive, ({ definition }) => definition?.kind === 'register')

/** Whether a failure only follows from an earlier one: it blames what that one blamed, or nothing in particular. */
function isEcho(failure: RunFailure, { causes: [cause], isFirm }: Explanation, earlier: readonly Failure[]): boolean {
  if (!cause || !isFirm) return true
  if (cause.kind === 'missing-variable' && (cause.name.startsWith('ansible_') || isBystander(cause.name, failure)))
    return true
  return earlier.some((other) => other.causes.slice(0, 2).some(({ name }) => name === cause.name))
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
  const [first] = byPlace(root, run.failures)
  if (!first) return []
  const background = { ...simulated, settings: settingsOf(simulated) }
  const own = describe(simulated, simulated, first, explainFailure(first[0], background))
  // What would follow on hosts that nobody meant is no guide, and its fixes would do harm.
  const ofNames = first[0].result?.unreachable && own.causes.length === 0 && blamingHostNames(simulated, own)
  if (ofNames) return [ofNames]
  const failures = [simulated.blamesVersion ? blamingVersion(own, simulated.dialect.version) : own]
  for (const group of byPlace(root, whole.run.failures).slice(1, MAX_LATER_FAILURES)) {
    const explanation = explainFailure(group[0], background)
    if (!isEcho(group[0], explanation, failures)) failures.push(describe(simulated, whole, group, explanation))
  }
  return failures.map((failure) => withFixes(simulated, failure, background.settings))
}
