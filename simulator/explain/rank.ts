import type { Misreading } from '../inventory'
import { equals, isDict, pyStr, type Value } from '../values'
import type { Suspect } from './suspects'
import { isPrivateName } from './vocabulary'

/** What is known of a failure besides its reads. */
export interface Clues {
  readonly message: string
  readonly task: string
  /** The loop item that it failed on. */
  readonly item?: Value
  readonly misreadings: readonly Misreading[]
}

export interface Ranked extends Suspect {
  readonly score: number
  /** Something ties it to this failure, beyond having been read. */
  readonly isImplicated: boolean
}

const BY_KIND: Readonly<Record<Suspect['kind'], number>> = {
  site: 16,
  variable: 10,
  'missing-group': 10,
  fact: 8,
  group: 2,
  'missing-variable': 2,
}

const MAX_CAUSES = 5
const MAX_DECIDING = 20
/** A suspect that scores this far below the likeliest is left out. */
const MAX_GAP = 14

/** A check may begin with how far it had come, as `host: a, variable: b;`, which need not be what is wrong. */
const WHEREABOUTS = /^(\w+: [^\s,;]+(, |;))+/

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z][a-z0-9]+/g) ?? []

/** The value and all within it. */
export function partsOf(value: Value | undefined): Value[] {
  if (Array.isArray(value) || isDict(value)) return [value, ...[...value.values()].flatMap(partsOf)]
  return value === undefined || value === null || typeof value === 'boolean' ? [] : [value]
}

/** Whether the message has this as a whole word. */
function mentions(message: string, word: string): boolean {
  const isPartOfWord = (at: number): boolean => /\w/.test(message.charAt(at - 1) + message.charAt(at + word.length))
  let at = message.indexOf(word)
  while (at >= 0 && isPartOfWord(at)) at = message.indexOf(word, at + 1)
  return at >= 0
}

/** How much the words of a name, the rarer among the suspects the more, turn up in the task and its message. */
function wordScorer(suspects: readonly Suspect[], { message, task }: Clues): (name: string) => number {
  const names = new Set(suspects.map(({ read }) => read.name))
  const counts = new Map<string, number>()
  for (const name of names) for (const word of new Set(wordsOf(name))) counts.set(word, (counts.get(word) ?? 0) + 1)
  const said = new Set(wordsOf(`${task} ${message.slice(0, 600)}`))
  const stems = new Set([...said].map((word) => word.slice(0, 3)))
  return (name) =>
    wordsOf(name).reduce((sum, word) => {
      const match = said.has(word) ? 1 : word.length > 4 && stems.has(word.slice(0, 3)) ? 0.5 : 0
      return sum + (4 * match) / Math.sqrt(counts.get(word) ?? 1)
    }, 0)
}

function scorer(suspects: readonly Suspect[], clues: Clues): (suspect: Suspect) => Ranked {
  const { message, item, misreadings } = clues
  const wordScore = wordScorer(suspects, clues)
  const complaint = message.replace(WHEREABOUTS, '')
  const hosts = new Set(suspects.flatMap(({ read }) => read.host ?? []))
  const namedHosts = new Set([...hosts].filter((host) => mentions(message, host)))
  const isNamed = (name: string): boolean => name.includes('_') && mentions(message, name)
  const isQuoted = (part: Value): boolean => {
    const text = Array.isArray(part) || isDict(part) ? '' : pyStr(part)
    return text.length > 2 && !hosts.has(text) && mentions(message, text)
  }
  // A plugin that reads a hundred variables and then fails has not pointed at any of them.
  const isSharp = new Set(suspects.flatMap(({ decisive, read }) => (decisive ? read.name : []))).size <= MAX_DECIDING
  return (suspect) => {
    const { kind, read, trail, distance } = suspect
    const decisive = isSharp && suspect.decisive
    const { name, definition, host } = read
    const parts = kind === 'variable' || kind === 'fact' ? partsOf(definition?.value) : []
    const ties = [
      isNamed(name) ? (mentions(complaint, name) ? 24 : 12) : 0,
      parts.some(isQuoted) ? (decisive && kind === 'variable' ? 16 : 8) : 0,
      item !== undefined && parts.some((part) => equals(part, item)) ? 20 : 0,
      trail.some((link) => link !== read && isNamed(link.name)) ? 10 : 0,
      kind === 'variable' && misreadings.some((misreading) => misreading.name === name) ? 10 : 0,
      trail.some((link) => link.failed) ? 6 : 0,
      decisive ? 4 : 0,
    ]
    const leanings = [
      BY_KIND[kind] - Math.min(distance, 12),
      isNamed(name) ? 0 : wordScore(name) * (kind === 'missing-variable' ? 0.6 : 1),
      // A fact that the user took the trouble to state is more telling than the hundred that were gathered.
      kind === 'fact' && definition?.span ? 8 : 0,
      // What is set host by host describes the cluster; what is set for a group asks something of it.
      definition?.setting?.owner.kind === 'host' && !isNamed(name) ? -5 : 0,
      // A check that walks all the hosts names the one at fault.
      namedHosts.size > 0 && host !== undefined && !namedHosts.has(host) ? -12 : 0,
      // How a host is reached is read by every task.
      kind !== 'fact' && kind !== 'site' && name.startsWith('ansible_') && !isNamed(name) ? -12 : 0,
      kind === 'missing-variable' && isPrivateName(name) ? -10 : 0,
    ]
    const score = [...ties, ...leanings].reduce((sum, points) => sum + points, 0)
    return { ...suspect, score, isImplicated: ties.some(Boolean) || kind === 'site' || kind === 'fact' }
  }
}

/** The suspects, one for each name, likeliest first. */
export function rank(suspects: readonly Suspect[], clues: Clues): Ranked[] {
  const best = new Map<string, Ranked>()
  for (const ranked of suspects.map(scorer(suspects, clues))) {
    if (ranked.score > (best.get(ranked.read.name)?.score ?? -Infinity)) best.set(ranked.read.name, ranked)
  }
  const all = [...best.values()].sort((a, b) => b.score - a.score)
  const likely = all.filter(({ score }) => score > (all[0]?.score ?? 0) - MAX_GAP)
  // A message often names the variables that would excuse a mistake, and not the one that makes it.
  const set = all.find(({ kind, distance }) => kind === 'variable' && distance <= 2)
  const isCrowdedOut = set && likely.slice(0, 3).every(({ kind }) => kind === 'missing-variable')
  return (isCrowdedOut ? [...new Set([...likely.slice(0, 2), set, ...likely])] : likely).slice(0, MAX_CAUSES)
}
