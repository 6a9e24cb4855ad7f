import { anyRead } from '../engine/reads'
import { causeOf } from '../explain/causes'
import type { Cause, Failure, Finding, Risk } from '../explain/verdict'
import type { Misreading } from '../inventory'
import { applyRules, CATALOGUE, Install, severityOf, usage, type Entry, type Observation } from '../openshift/rules'
import { UNKNOWN_TEXT } from '../values/json'
import type { Simulated } from '.'
import { fixOf, withoutSecretEdits } from './fixes'

const MAX_CAUSES = 5
/** Each edit reads the inventory again to prove itself, so a long row of them is not worth the wait. */
const MAX_CHANGES = 8
const SEVERITIES: readonly Finding['severity'][] = ['error', 'warning', 'info']

/** A key is given on the command line as KEY=REASON. */
const keyOf = (id: string, subject: string): string => `${id}:${subject.replace(/[\s=]+/g, '-')}`

function fromObservation(simulated: Simulated, observation: Observation): Finding {
  const { id, subject, phase, message, seen, wanted, advice, mild, culprits, remedy } = observation
  const distinct = culprits.filter(
    ({ read }, index) => culprits.findIndex((one) => one.read.name === read.name) === index,
  )
  return {
    ...{ id, key: keyOf(id, subject), severity: severityOf(CATALOGUE[id], mild), phase, message, seen, wanted },
    advice: advice ?? CATALOGUE[id].advice,
    causes: distinct.slice(0, MAX_CAUSES).map((culprit) => causeOf(culprit, simulated.inventory, simulated.masker)),
    fixes: remedy && remedy.changes.length <= MAX_CHANGES ? fixOf(simulated, remedy) : [],
  }
}

/** A value that cannot be known is not a wrong one, and a locked vault may set whatever seems to be missing. */
const restsOnUnknown = ({ loader }: Simulated, { seen, culprits }: Observation): boolean =>
  seen.includes(UNKNOWN_TEXT) || (loader.locked.length > 0 && culprits.some(({ kind }) => kind === 'missing-variable'))

/** It blames only defaults, and those are made from the setting that a failure blames. */
function followsFrom(failures: readonly Failure[], { culprits }: Observation): boolean {
  if (culprits.some(({ kind }) => kind !== 'missing-variable')) return false
  const blamed = new Set(failures.flatMap(({ causes: [cause] }) => (cause?.kind === 'variable' ? cause.name : [])))
  const reads = culprits.map(({ read }) => read)
  return blamed.size > 0 && anyRead(reads, ({ name }) => blamed.has(name))
}

function fromRisk({ key, phase, message, changed }: Risk): Finding {
  const { severity, advice } = CATALOGUE['recorded-failure']
  const causes = changed.map((name): Cause => ({ name, kind: 'variable' }))
  return { id: 'recorded-failure', key, severity, phase, message, advice, causes, fixes: [] }
}

function fromMisreading({ id, severity, message, span, name, fix }: Misreading, isIdle: boolean): Finding {
  const entry = (CATALOGUE as Readonly<Record<string, Entry | undefined>>)[id]
  const { file, line, column } = span
  return {
    id,
    key: keyOf(id, name && /^\w+$/.test(name) ? name : `line-${line}`),
    severity: isIdle ? 'info' : entry ? severityOf(entry, severity === 'info') : severity,
    phase: null,
    message,
    advice: entry?.advice,
    causes: [{ name: name ?? 'inventory', kind: name ? 'variable' : 'site', file, line, column }],
    fixes: fix ? [fix] : [],
  }
}

const blamedBy = ({ causes }: Pick<Finding, 'causes'>, count: number): string[] =>
  causes.slice(0, count).map(({ name }) => name)

/** Without those that only say again what a failure says, or what an error of another rule does. */
function withoutRepeats(findings: readonly Finding[], failures: readonly Failure[]): Finding[] {
  const kept = new Map<string, Finding>()
  // A failure names few facts, so one that it names at all is part of it.
  const ofFailures = new Set(
    failures.flatMap(({ causes }) =>
      causes.filter(({ kind }, rank) => rank < 2 || kind === 'fact').map(({ name }) => name),
    ),
  )
  const ofErrors = new Map<string, string>()
  for (const finding of findings) {
    const { id, key, severity, causes } = finding
    const { name = key, kind } = causes[0] ?? {}
    if (kept.has(key) || ofFailures.has(name) || (ofErrors.get(name) ?? id) !== id) continue
    kept.set(key, finding)
    if (severity === 'error' && kind === 'variable') ofErrors.set(name, id)
  }
  return [...kept.values()]
}

/** A misreading explains a failure and offers its fix, so it is no repeat. A harmless one is told only as that. */
function misreadingsOf(install: Install, explained: readonly Pick<Finding, 'causes'>[]): Finding[] {
  const { inventory, run } = install.simulated
  const blamed = new Set(explained.flatMap((one) => blamedBy(one, 3)))
  const isIdle = (name: string | undefined): boolean =>
    run.failures.length === 0 && install.view(usage).idle.some((setting) => setting.name === name)
  return inventory.misreadings
    .filter(({ id, name = '' }) => id !== 'json-stays-text' || blamed.has(name))
    .map((misreading) => fromMisreading(misreading, misreading.id === 'set-twice' && isIdle(misreading.name)))
}

function finish({ masker, request }: Simulated, finding: Finding): Finding {
  const { key, message, seen, wanted, advice, fixes } = finding
  const masked = (text: string | undefined): string | undefined => text && masker.text(text)
  return {
    ...finding,
    ...{ message: masker.text(message), seen: masked(seen), wanted: masked(wanted), advice: masked(advice) },
    fixes: withoutSecretEdits(fixes, masker),
    silenced: request.silenced && Object.hasOwn(request.silenced, key) ? masked(request.silenced[key]) : undefined,
  }
}

/** All that is wrong with the inventory and does not stop a task, the gravest first. */
export function findingsOf(simulated: Simulated, risks: readonly Risk[], failures: readonly Failure[]): Finding[] {
  const { whole, request, limit } = simulated
  const isPartial = limit !== undefined || Boolean(request.tags?.length || request.skipTags?.length)
  const install = new Install({ ...simulated, ...whole, isPartial })
  const observed = withoutRepeats(
    applyRules(install)
      .filter((one) => !restsOnUnknown(simulated, one) && !followsFrom(failures, one))
      .map((one) => fromObservation(simulated, one)),
    failures,
  )
  return [...risks.map(fromRisk), ...misreadingsOf(install, [...failures, ...observed]), ...observed]
    .map((finding) => finish(simulated, finding))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
}
