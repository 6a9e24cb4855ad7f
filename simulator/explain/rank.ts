import type { Misreading } from '../inventory'
import { isDict, pyStr, type Value } from '../values'
import type { Suspect } from './suspects'

/** What is known of a failure besides its reads. */
export interface Clues {
  readonly message: string
  readonly task: string
  readonly misreadings: readonly Misreading[]
}

const BY_KIND: Readonly<Record<Suspect['kind'], number>> = {
  site: 16,
  fact: 8,
  variable: 10,
  'missing-group': 9,
  group: 5,
  'missing-variable': 2,
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z][a-z0-9]+/g) ?? []

function textsIn(value: Value | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn)
  if (isDict(value)) return [...value.values()].flatMap(textsIn)
  return value === undefined || value === null || typeof value === 'boolean' ? [] : [pyStr(value)]
}

/** Where the message names it as a whole word, from 0 to 1, or undefined. */
function mention(message: string, name: string): number | undefined {
  const at = message.lastIndexOf(name)
  const isWhole = at >= 0 && !/\w/.test(message.charAt(at - 1)) && !/\w/.test(message.charAt(at + name.length))
  return isWhole ? at / message.length : undefined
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

/** The suspects, one for each name, likeliest first, without those far behind the likeliest. */
export function rank(suspects: readonly Suspect[], clues: Clues): Suspect[] {
  const wordScore = wordScorer(suspects, clues)
  const hostNames = new Set(suspects.map(({ read }) => read.host))
  const namedHosts = new Set([...hostNames].filter((host) => host && mention(clues.message, host) !== undefined))
  const score = ({ kind, read, trail, distance, decisive }: Suspect): number => {
    const { name, definition } = read
    const named = mention(clues.message, name)
    const isSet = kind === 'variable' || kind === 'fact'
    const quoted = (text: string): boolean =>
      text.length > 2 && !hostNames.has(text) && mention(clues.message, text) !== undefined
    return (
      BY_KIND[kind] -
      Math.min(distance, 12) +
      (decisive ? 4 : 0) +
      (named === undefined ? wordScore(name) : name.includes('_') ? 22 + 4 * named : 8) +
      (isSet && textsIn(definition?.value).some(quoted) ? 8 : 0) +
      // A fact that the user took the trouble to state is more telling than the hundred that were gathered.
      (kind === 'fact' && definition?.source !== 'recorded' ? 8 : 0) +
      (trail.some((link) => link.failed) ? 6 : 0) +
      (trail.some((link) => link !== read && mention(clues.message, link.name) !== undefined && link.name.includes('_'))
        ? 10
        : 0) +
      (kind === 'variable' && clues.misreadings.some((misreading) => misreading.name === name) ? 10 : 0) -
      // What is set host by host describes the cluster; what is set for a group asks something of it.
      (definition?.setting?.owner.kind === 'host' && named === undefined ? 5 : 0) -
      // A check that walks all the hosts names the one at fault.
      (namedHosts.size > 0 && read.host && !namedHosts.has(read.host) ? 12 : 0) -
      // How a host is reached is read by every task.
      (kind !== 'fact' && name.startsWith('ansible_') && named === undefined ? 12 : 0)
    )
  }
  const best = new Map<string, { suspect: Suspect; score: number }>()
  for (const suspect of suspects) {
    const scored = { suspect, score: score(suspect) }
    if (scored.score > (best.get(suspect.read.name)?.score ?? -Infinity)) best.set(suspect.read.name, scored)
  }
  const ranked = [...best.values()].sort((a, b) => b.score - a.score)
  const floor = Math.max((ranked[0]?.score ?? 0) - 16, 0)
  return ranked.filter(({ score }, index) => index < 5 && score > floor).map(({ suspect }) => suspect)
}
