import { walkReads, type Outcome, type Read, type Step } from '../../../engine'
import type { Setting } from '../../../inventory'
import { isTemplate } from '../../../jinja'
import { isDict, type Value } from '../../../values'
import type { Install } from './install'

/** What the run did with the user's variables. */
export interface Usage {
  /** The settings that no task used, though they win for some host. */
  readonly idle: readonly Setting[]
  /** The names of those that a task used for some host. */
  readonly used: ReadonlySet<string>
  /** For an idle setting's name, the first task that looked for it on a host that it is not set for. */
  readonly missed: ReadonlyMap<string, { readonly step: Step; readonly host: string }>
  /** Whether a task turned every variable into a fact, as 3.7 does, so that its use cannot be followed. */
  readonly hasBulkRead: boolean
}

/** Ansible reads these itself. The service broker's variables only happen to begin the same way. */
export const isAnsiblesOwn = (name: string): boolean => /^ansible_(?!service_broker)/.test(name)

const placeOf = ({ span, name }: Setting): string => `${name} ${span.file}:${span.line}`
const isBulkRead = ({ args }: Outcome): boolean => args?.has('openshift_env') === true
/** A check of the inventory reads variables on every host, and does nothing with them. */
const isCheck = ({ action }: Step): boolean => action.endsWith('sanity_checks')
/** A task that is handed all of a host's variables reads these too, which nothing else reads together. */
const isEverything = (reads: readonly Read[]): boolean =>
  reads.length > 8 &&
  ['inventory_dir', 'inventory_hostname_short'].every((name) => reads.some((read) => read.name === name))

function namesIn(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(namesIn)
  if (isDict(value)) return [...value.values()].flatMap(namesIn)
  return typeof value === 'string' && isTemplate(value) ? (value.match(/\w+/g) ?? []) : []
}

/** Those that could be read at all. One that only feeds another setting is judged by that one. */
function winningSettings(install: Install): Setting[] {
  const referred = new Set(install.settings.flatMap(({ value }) => namesIn(value)))
  const names = new Set(install.settings.map(({ name }) => name))
  return [...names]
    .filter((name) => !isAnsiblesOwn(name) && !referred.has(name))
    .flatMap((name) => install.typicalHosts.flatMap((host) => install.definition(name, host)?.setting ?? []))
}

export function usage(install: Install): Usage {
  const pending = new Map(winningSettings(install).map((setting) => [placeOf(setting), setting]))
  const names = new Set([...pending.values()].map(({ name }) => name))
  const typical = new Set(install.typicalHosts)
  const [used, seen] = [new Set<string>(), new Set<Read>()]
  const missed = new Map<string, { step: Step; host: string }>()
  let hasBulkRead = false

  const follow = (reads: readonly Read[], step: Step, host: string): void => {
    if (isEverything(reads)) return
    for (const read of reads) {
      if (seen.size === seen.add(read).size) continue
      const { name, definition } = read
      if (names.has(name) && !read.group) {
        if (definition?.setting) {
          used.add(name)
          pending.delete(placeOf(definition.setting))
        } else if (!missed.has(name) && definition?.kind !== 'set-fact')
          missed.set(name, { step, host: read.host ?? host })
      }
      follow(read.reads, step, host)
    }
  }
  for (const step of install.simulated.run.steps) {
    if (pending.size === 0) break
    for (const result of isCheck(step) ? [] : step.results) {
      if (step.results.length > 1 && !typical.has(result.host)) continue
      for (const outcome of result.items ? [result, ...result.items] : [result]) {
        const isBulk = isBulkRead(outcome) || (outcome === result && result.items?.some(isBulkRead) === true)
        hasBulkRead ||= isBulk
        follow(outcome.conditionReads, step, result.host)
        if (!isBulk) follow(outcome.reads, step, result.host)
      }
    }
  }
  for (const play of install.simulated.run.plays) walkReads(play.reads, ({ name }) => void used.add(name))
  return { idle: [...pending.values()], used, missed, hasBulkRead }
}
