import { equals, isDict, pyStr, type Value } from '../values'
import { layoutOf, type Entry, type Layout, type Source } from '../yaml'
import { curlyQuotes, invisibleCharacter, lostDigits, place, setAgain, type Slip } from './misread-text'
import type { Misreading } from './model'

/** What the keys of a mapping are. A misreading deep in a value bears the name of its variable. */
type Level = 'groups' | 'sections' | 'hosts' | 'variables'

function below(level: Level, key: Value): Level {
  if (level === 'groups') return 'sections'
  return level !== 'sections' ? 'variables' : key === 'children' ? 'groups' : key === 'hosts' ? 'hosts' : 'variables'
}

/** What Ansible accepts in a loaded YAML inventory or vars file, and reads otherwise than was meant. */
export function findYamlMisreadings(data: Value, holds: 'groups' | 'variables'): Misreading[] {
  const found: Misreading[] = []
  const visited = new Set<Layout>()
  const visit = (container: Value, level: Level, variable?: string): void => {
    const layout = layoutOf(container)
    if (!layout || visited.has(layout)) return
    visited.add(layout)
    const last = new Map(layout.entries.map((entry) => [entry.key, entry]))
    for (const entry of layout.entries) {
      const name = variable ?? pyStr(entry.key)
      const slip = repeated(layout, entry, last.get(entry.key)!) ?? misread(layout.source, entry, isDict(container))
      if (slip) found.push(place(slip, layout.source, entry, name))
      visit(entry.value, below(level, entry.key), level === 'variables' ? name : undefined)
    }
  }
  visit(data, holds)
  return found
}

function repeated({ source, flow }: Layout, entry: Entry, last: Entry): Slip | undefined {
  if (entry === last || equals(entry.value, last.value)) return undefined
  const alone = !flow && source.text.slice(source.lineAt(entry.start).start, entry.start).trim() === ''
  return setAgain(pyStr(entry.key), source.lineNumber(last.start), alone ? [source.removeLines(entry)] : [])
}

function misread(source: Source, entry: Entry, keyed: boolean): Slip | undefined {
  const value = { start: entry.valueStart, end: entry.end }
  const key = { start: entry.start, end: entry.keyEnd }
  const inKey = keyed ? (invisibleCharacter(source, key) ?? curlyQuotes(source, key)) : undefined
  const written = layoutOf(entry.value) ? '' : source.text.slice(value.start, value.end)
  if (inKey || /^([|>!*]|$)/.test(written)) return inKey
  if (/^["']/.test(written)) return invisibleCharacter(source, value)
  if (typeof entry.value === 'number' && /^\d+(:\d+)+$/.test(written)) {
    const message = `YAML reads ${written} as a number in base 60: ${entry.value}.`
    return { id: 'base-60-number', message, title: 'Keep it as text', edits: source.wrap(value, '"', '"') }
  }
  if (/[\r\n] +\w+=/.test(written) && !written.split(/[\r\n]/)[0]!.includes('=') && keyed) {
    return { id: 'line-swallowed', message: 'The indented name=value line below becomes part of this value.' }
  }
  return (
    invisibleCharacter(source, value) ??
    curlyQuotes(source, value) ??
    lostDigits(source, value, entry.value, (digits) => `"${digits}"`)
  )
}
