import { walkReads, type Read } from '../../../engine'
import type { Setting } from '../../../inventory'
import { isDict, pyStr, type Value } from '../../../values'
import type { Culprit, Remedy } from '../rule'
import type { Install } from './install'

export const blameSetting = (setting: Setting, host?: string): Culprit => {
  const { name, value, span, owner } = setting
  return {
    kind: 'variable',
    read: {
      name,
      host: owner.kind === 'host' ? owner.name : host,
      definition: { name, kind: owner.kind === 'extra' ? 'extra' : 'inventory', value, final: true, span, setting },
      reads: [],
    },
  }
}

/** The user's setting of a variable or, where there is none, its absence. */
export function blameVariable(install: Install, name: string, host?: string): Culprit {
  const setting = install.definition(name, host)?.setting
  if (setting) return blameSetting(setting, host)
  return { kind: 'missing-variable', read: { name, host, definition: undefined, reads: [] } }
}

/** Those of the variables that the user has set. */
export const blameIfSet = (install: Install, names: readonly string[], host?: string): Culprit[] =>
  names.map((name) => blameVariable(install, name, host)).filter(({ kind }) => kind === 'variable')

export function blameGroup(install: Install, name: string): Culprit {
  const span = install.simulated.inventory.groups.get(name)?.spans.at(-1)
  const definition = span && ({ name, kind: 'group', value: null, final: true, span } as const)
  return { kind: span ? 'group' : 'missing-group', read: { name, group: true, definition, reads: [] } }
}

export const blameFact = (install: Install, name: string, host: string): Culprit => ({
  kind: 'fact',
  read: install.simulated.site.statement(host, name) ?? { name, host, definition: undefined, reads: [] },
})

/** Changes the user's setting where it is made. */
export function changing(culprit: Culprit | undefined, title: string, value: Value): Remedy | undefined {
  const { name = '', owner } = culprit?.read.definition?.setting ?? {}
  if (!owner || owner.kind === 'extra') return undefined
  return { title, changes: [{ kind: 'set', owner: { kind: owner.kind, name: owner.name }, name, value }] }
}

/** A value in something that the run made. */
export interface Trace {
  readonly value: Value
  /** Words for what it is, such as the path of its field. */
  readonly about: string
  readonly host?: string
  /** What the task that made it had read, where a role's default may be to blame too. */
  readonly reads?: readonly Read[]
  /** Only variables with such a name. */
  readonly named?: RegExp
}

const COMMON_WORDS = new Set(['opens', 'osm', 'confi', 'info'])

/** The first letters of each word, so that `arguments` is near `argument`. */
function stemsOf(text: string): Set<string> {
  const words = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()
  const stems = (words.match(/[a-z]{3,}/g) ?? []).map((word) => word.replace(/(?<=...)s$/, '').slice(0, 5))
  return new Set(stems.filter((stem) => !COMMON_WORDS.has(stem)))
}

function textsIn(value: Value | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn)
  if (isDict(value)) return [...value].flatMap((entry) => entry.flatMap(textsIn))
  return value === undefined || value === null ? [] : [pyStr(value).toLowerCase()]
}

/** How far a variable's value accounts for the traced one: 1 for the very same text, less for a part of it. */
function likeness(own: readonly string[], traced: string): number {
  const share = (text: string): number => {
    if (text === traced) return text.length > 5 ? 1 : 0.6
    const [short, long] = text.length < traced.length ? [text, traced] : [traced, text]
    return short.length > 3 && long.includes(short) ? 0.4 + (0.5 * short.length) / long.length : 0
  }
  return own.reduce((best, text) => Math.max(best, share(text)), 0)
}

function candidates(install: Install, { host, reads = [], named }: Trace): { culprit: Culprit; value?: Value }[] {
  const isWanted = (name: string): boolean => named?.test(name) ?? !/^ansible_(?!service_broker)/.test(name)
  const defaults = new Map<string, Read>()
  walkReads(reads, (read) => {
    const { name, definition } = read
    // By the installer's convention, a name such as l_x or __x is a role's own.
    if (definition?.kind === 'role-default' && isWanted(name) && !/^(_|[lr]_)|_default$/.test(name))
      defaults.set(name, read)
    return definition?.kind !== 'fact'
  })
  const names = new Set(install.settings.map(({ name }) => name).filter(isWanted))
  return [
    ...blameIfSet(install, [...names], host).map((culprit) => ({
      culprit,
      value: install.value(culprit.read.name, host),
    })),
    ...[...defaults.values()].map((read) => ({
      culprit: { kind: 'missing-variable' as const, read: { ...read, definition: undefined } },
      value: read.value,
    })),
  ]
}

/**
 * The variables that a value came from, likeliest first. Most values reach a file through the facts module, which
 * is given everything at once, so they are recognised by their text and their name and not by the chain of reads.
 */
export function blameValue(install: Install, trace: Trace): Culprit[] {
  const [traced, about] = [textsIn(trace.value), stemsOf(trace.about)]
  const scored = candidates(install, trace).map(({ culprit, value }) => {
    const own = textsIn(value)
    const match = traced.reduce((sum, text) => sum + likeness(own, text), 0) / (traced.length || 1)
    const inName = [...stemsOf(culprit.read.name)].filter((stem) => about.has(stem)).length
    const inValue = typeof value === 'object' ? [...stemsOf(own.join(' '))].filter((stem) => about.has(stem)).length : 0
    const isOwn = culprit.kind === 'variable'
    const isLikely = match > 0.6 || (match > 0 && inName + inValue > 0) || (isOwn && inName > 2)
    return { culprit, score: isLikely ? 12 * match + 2 * inName + Math.min(inValue, 3) + (isOwn ? 4 : 0) : 0 }
  })
  const best = Math.max(...scored.map(({ score }) => score), 1)
  return scored
    .filter(({ score }) => score > 0 && score >= best - 4)
    .sort((a, b) => b.score - a.score)
    .slice(0, 2)
    .map(({ culprit }) => culprit)
}
