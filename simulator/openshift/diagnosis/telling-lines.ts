import { shorten } from '../../base/text'
import { NOISE, SIGNS } from './signs'

export interface Clue {
  readonly text: string
  /** How many lines said the same. */
  readonly count: number
  readonly meaning?: string
}

const MAX_CLUES = 6
const MAX_UNEXPLAINED = 3
const MAX_LINE = 2000

/** `Aug 23 22:57:54 node1 origin-node[29843]: ` and then `E0823 22:57:54.376000   29843 reflector.go:136] `. */
const PREFIXES = /^(?:\w{3} +\d+ [\d:]+ \S+ \S+: )?(?:([IWEF])\d{4} [\d:.]+ +\d+ \S+\] )?/
const SOUNDS_WRONG = /\b(?:error|fatal|failed|panic|denied|refused|invalid|unable|cannot)\b/i

interface Tally {
  readonly rank: number
  readonly text: string
  readonly meaning?: string
  count: number
}

/** What a line says, under a key that it shares with its repeats. Undefined for one that says nothing. */
function read(line: string): [string, Omit<Tally, 'count'>] | undefined {
  const [prefix = '', level] = PREFIXES.exec(line) ?? []
  const text = line.slice(prefix.length).trim()
  if (NOISE.test(text)) return undefined
  for (const [rank, { pattern, meaning }] of SIGNS.entries()) {
    const match = pattern.exec(text)
    if (!match) continue
    const explained = meaning(...match.slice(1).map((group) => group ?? ''))
    return [explained, { rank, text: text.length > 240 ? `…${match[0]}…` : text, meaning: explained }]
  }
  if (level ? 'IW'.includes(level) : !SOUNDS_WRONG.test(text)) return undefined
  // A fatal line is a daemon's last words, known to us or not.
  return [text.replace(/[\da-f]*\d[\da-f]*/g, '0'), { rank: level === 'F' ? -1 : SIGNS.length, text }]
}

/** Boils journals, pod logs and error messages down to the few lines that matter, likeliest cause first. */
export function tellingLines(texts: Iterable<string>): Clue[] {
  const tallies = new Map<string, Tally>()
  for (const text of texts) {
    for (const line of text.split('\n')) {
      const [key, found] = read(line.slice(0, MAX_LINE)) ?? []
      if (key === undefined || !found) continue
      if (!tallies.has(key)) tallies.set(key, { ...found, count: 0 })
      tallies.get(key)!.count++
    }
  }
  const ranked = [...tallies.values()].sort((a, b) => a.rank - b.rank || b.count - a.count)
  const explained = ranked.filter(({ rank }) => rank < SIGNS.length).length
  return ranked
    .slice(0, Math.min(MAX_CLUES, Math.max(explained, MAX_UNEXPLAINED)))
    .map(({ text, count, meaning }) => ({ text: shorten(text, 300), count, meaning }))
}
