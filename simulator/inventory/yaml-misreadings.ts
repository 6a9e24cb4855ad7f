import { equals, isDict, pyStr, type Value } from '../values'
import { INVISIBLE, isVaulted, layoutOf, VaultText, type Entry, type Layout, type Source, type Stretch } from '../yaml'
import { pastedCharacters } from './misread-pasted'
import { lostDigits, place, setAgain, type Slip } from './misread-text'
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
    for (const [index, entry] of layout.entries.entries()) {
      const name = variable ?? pyStr(entry.key)
      const slip =
        repeated(layout, entry, last.get(entry.key)!) ??
        (isDict(container) ? misreadKey(layout.source, entry, layout.entries[index - 1]) : undefined) ??
        misreadValue(layout.source, entry, isDict(container))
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

function misreadKey(source: Source, { start, keyEnd }: Entry, above: Entry | undefined): Slip | undefined {
  const slip = pastedCharacters(source, { start, end: keyEnd })
  // No-break spaces before a key were its indentation, unless the key above has a value already.
  const isBeside = above && above.value !== null && /\S/.test(source.text[above.start]!)
  const nameStart = start + source.text.slice(start, keyEnd).search(/\S|$/)
  const edits = slip?.edits?.map((edit) => (isBeside && edit.offset < nameStart ? { ...edit, insert: '' } : edit))
  return slip && { ...slip, edits }
}

/** `ansible-vault encrypt_string` prints `!vault |`, and both parts are needed. */
function misreadVault(source: Source, { value, valueStart }: Entry, written: string): Slip | undefined {
  const id = 'vault-not-read'
  const title = 'Write "!vault |"'
  if (typeof value === 'string' && isVaulted(value)) {
    const message = 'With no "!vault" before it, Ansible takes the encrypted text itself for the value.'
    return {
      id,
      message,
      title,
      edits: written.startsWith('|') ? [source.edit(valueStart, valueStart, '!vault ')] : [],
    }
  }
  const tag = value instanceof VaultText ? /^!vault(?: +>)?(?= *[\r\n])/.exec(written)?.[0] : undefined
  if (!tag) return undefined
  const message = 'With no "|" after "!vault", YAML joins the lines of the encrypted text, and no password opens it.'
  return { id, message, title, edits: [source.edit(valueStart, valueStart + tag.length, '!vault |')] }
}

/** A block may be any text, so only no-break spaces that were meant as its indentation count. */
function misreadBlock(source: Source, value: Stretch): Slip | undefined {
  const edits = source.replace(value, /^(?<lead> *)\xa0[ \xa0]*/gm, (spaces) => ' '.repeat(spaces.length))
  const message = 'Lines of this text are indented with no-break spaces, which Ansible keeps in the value.'
  return edits[0] && { id: 'invisible-character', message, title: INVISIBLE.title, edits }
}

function misreadValue(source: Source, entry: Entry, keyed: boolean): Slip | undefined {
  const value = { start: entry.valueStart, end: entry.end }
  const written = layoutOf(entry.value) ? '' : source.text.slice(value.start, value.end)
  if (/^([|>!*]|$)/.test(written)) return misreadVault(source, entry, written) ?? misreadBlock(source, value)
  if (/^["']/.test(written)) return pastedCharacters(source, value)
  if (typeof entry.value === 'number' && /^\d+(:\d+)+$/.test(written)) {
    const message = `YAML reads ${written} as a number in base 60: ${entry.value}.`
    return { id: 'base-60-number', message, title: 'Keep it as text', edits: source.wrap(value, '"', '"') }
  }
  if (/[\r\n] +\w+=/.test(written) && !written.split(/[\r\n]/)[0]!.includes('=') && keyed) {
    return { id: 'line-swallowed', message: 'The indented name=value line below becomes part of this value.' }
  }
  return pastedCharacters(source, value) ?? lostDigits(source, value, entry.value, (digits) => `"${digits}"`)
}
