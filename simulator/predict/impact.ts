import { basename } from '../base/paths'
import { Masker } from '../base/secrets'
import type { RunFailure, Step } from '../engine'
import {
  differingEffects,
  effectsOf,
  staleFiles,
  withoutTemporaryNames,
  type Change,
  type Effect,
  type Impact,
  type StaleFile,
} from '../explain/impact'
import { maskedYaml } from '../explain/masked-yaml'
import { planOf } from '../openshift'
import { isCertificate, shownContent, waysOut } from '../openshift/ways-out'
import { pyStr } from '../values'
import type { Attempt, Simulation } from '.'
import { readInputs, type Inputs } from './inputs'
import type { EarlierRun } from './request'
import { learnFromInputs, learnSecrets } from './secrets'
import { simulate } from './simulate'

/** What has really been run. */
export interface History {
  /** The completed phases, by the inventory and the overrides that they last ran with. */
  readonly completed: readonly (Omit<EarlierRun, 'playbook'> & { readonly phases: readonly string[] })[]
  /** With those that completed before anything was kept of them. */
  readonly done: readonly string[]
  readonly runs: readonly EarlierRun[]
}

const MAX_CHANGES = 200

/** Hosts that have the very same change share one entry. */
function merged(changes: readonly Change[]): Change[] {
  const alike = new Map<string, Change & { hosts: string[] }>()
  for (const { hosts, ...change } of changes) {
    const key = JSON.stringify(change)
    if (!alike.has(key)) alike.set(key, { ...change, hosts: [] })
    alike.get(key)?.hosts.push(...hosts)
  }
  return [...alike.values()]
}

function changesBetween(old: Attempt, now: Attempt, phases: readonly string[], masker: Masker): Change[] {
  const effects = ({ run, phases: own }: Attempt): Map<string, Effect> =>
    effectsOf(run, (step) => phases.includes(own.of(step) ?? ''))
  const shown = (effect: Effect | undefined): string =>
    !effect
      ? ''
      : withoutTemporaryNames(effect.file ? masker.text(pyStr(effect.value)) : maskedYaml(effect.value, masker))
  const differing = differingEffects(effects(old), effects(now))
  for (const effect of differing.flat()) if (effect) learnSecrets(masker, effect.result)
  return differing.flatMap(([before, after]) => {
    const effect = after ?? before
    if (!effect) return []
    const { step, result, file } = effect
    const [was = '', is = ''] = step.noLog ? ['', 'Hidden by no_log.'] : [shown(before), shown(after)]
    const phase = (after ? now : old).phases.of(step) ?? ''
    const subject = masker.text(file ?? step.title)
    return [
      {
        phase,
        subject,
        kind: file ? 'file' : 'arguments',
        hosts: [result.host],
        before: was,
        after: was === is ? `${is}\n# A secret has changed.` : is,
      } as const,
    ]
  })
}

function adviceFor({ kind, phase, changes }: Omit<Impact, 'advice'>, stale: readonly StaleFile[]): string {
  if (!phase) return 'The edit changes nothing that the install has done.'
  if (kind === 'resume') return `Resume at ${phase.title}. The edit changes nothing that has completed.`
  const first = changes.filter((change) => change.phase === phase.id)
  const file =
    first.find((change) => change.kind === 'file' && change.before !== '') ??
    first.find((change) => change.kind === 'file')
  const what = file ? basename(file.subject) : `what "${first[0]?.subject}" does`
  if (kind === 'go-back') return `This also changes ${what}: go back to ${phase.title}.`
  const certificate = stale.find(isCertificate)
  const reason = certificate ? 'Certificates are only made when missing, so' : 'It is only made when missing, so'
  return `A second attempt will not apply this change. ${reason} ${basename((certificate ?? stale[0])?.path ?? '')} stays as it is.`
}

/** Compares the simulation with what was really run. Undefined where nothing has completed, or the edit breaks it. */
export async function impactOf(
  simulation: Simulation,
  { completed, done, runs }: History,
): Promise<Impact | undefined> {
  const { request, whole, tree, playbook, verdict, inventory } = simulation
  const environment = { ...simulation.environment, signal: undefined }
  if (completed.length === 0) return undefined

  // Recordings would lend each side results of their own, and those are not what an edit changes.
  const inputsFor = (more: Partial<Inputs['request']>): Inputs =>
    readInputs(
      { ...request, recordings: [], ansibleVersion: simulation.dialect.version, ...more },
      environment.files,
      environment.caches,
    )
  const fresh = simulation.recordings.length > 0 ? await simulate(inputsFor({}), environment, true) : whole
  // The verdict may fail where this does not, on a stale file that a recording found. That is the case to explain.
  const lastDone = verdict.phases.findLastIndex(({ id }) => done.includes(id))
  const isInDonePhase = ({ step }: RunFailure): boolean =>
    verdict.phases.findIndex(({ id }) => id === fresh.phases.of(step)) <= lastDone
  if (verdict.failure && fresh.run.failures.some(isInDonePhase)) return undefined

  const olds: { attempt: Attempt; phases: readonly string[] }[] = []
  const masker = learnFromInputs(new Masker(), simulation, [fresh.run])
  for (const { phases, overlay, extraVars } of completed) {
    const inputs = inputsFor({ overlay, extraVars })
    const attempt = await simulate(inputs, environment, true)
    olds.push({ attempt, phases })
    learnFromInputs(masker, inputs, [attempt.run])
  }
  const changes = olds.flatMap(({ attempt, phases }) => changesBetween(attempt, fresh, phases, masker))

  const again = changes.length > 0 ? await simulate(inputsFor({ after: runs }), environment, true) : undefined
  const phaseOf = (step: Step | undefined): string => fresh.phases.of(step) ?? ''
  const stale = olds.flatMap(({ attempt, phases }) =>
    again
      ? staleFiles({ old: attempt.world, fresh: fresh.world, again: again.world }, inventory.hosts.keys(), (step) =>
          phases.includes(phaseOf(step)),
        )
      : [],
  )
  const plan = planOf(whole.run, tree, playbook)
  const isChanged = (id: string): boolean => changes.some(({ phase }) => phase === id)
  const next = plan.find(({ id }, index) => isChanged(id) || (!done.includes(id) && (index > 0 || done.length === 0)))
  const order = (change: Change): number => plan.findIndex(({ id }) => id === change.phase)
  const changed = merged(changes.sort((a, b) => order(a) - order(b)))
  const notApplied = merged(
    stale.map(({ host, path, kept, wanted }) => {
      const [before = '', after = ''] = [kept, wanted].map((file) => masker.text(shownContent(file)))
      return { phase: phaseOf(wanted.origin?.step), subject: path, kind: 'file', hosts: [host], before, after }
    }),
  )
  const impact = {
    kind: stale.length > 0 ? 'not-applied' : next && isChanged(next.id) ? 'go-back' : 'resume',
    phase: next && { id: next.id, title: next.title },
    changes: changed.slice(0, MAX_CHANGES),
    notApplied: notApplied.slice(0, MAX_CHANGES),
    waysOut: waysOut(tree, stale),
  } as const
  const most = Math.max(changed.length, notApplied.length)
  const cut = most > MAX_CHANGES ? ` Only ${MAX_CHANGES} of the ${most.toLocaleString('en')} changes are listed.` : ''
  return { ...impact, advice: adviceFor(impact, stale) + cut }
}
