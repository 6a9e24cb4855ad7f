import type { Dialect } from '../../base/dialect'
import { InputError, LimitError } from '../../base/errors'
import type { Span } from '../../base/span'
import { explainStrayByte, type Source, type Stretch } from '../../yaml'
import { expandHosts, type ListedHosts } from '../addresses'
import type { Assignment, InventoryBuilder } from '../builder'
import type { InventoryOptions } from '../load'
import { readLines, type HostLine, type IniLine, type Pair } from './lines'
import { findIniMisreadings } from './misreadings'
import { explainDoubledBraces, explainRefusal } from './refusals'
import { explainUndeclared } from './undeclared'
import { isUnhashable, readValue } from './values'

/** A group that has been used and has no section of its own yet. */
interface Undeclared {
  readonly line: IniLine
  readonly parents: IniLine[]
}

/** Ansible's INI plugin. As there, what came before a refused line stays in the inventory. */
export function readIni(
  source: Source,
  builder: InventoryBuilder,
  { dialect, usualGroups = [] }: InventoryOptions,
): void {
  if (dialect.python2) refuseStrayBytes(source, dialect)
  const lines = readLines(source)
  const undeclared = new Map<string, Undeclared>()
  const spanOf = (piece: Stretch): Span => source.span(piece.start, piece.end)
  const assignment = (pair: Pair): Assignment => {
    // Python cannot compile a literal with a byte that is not UTF-8, even in a comment.
    const value = source.strayBytes(pair.written).length > 0 ? pair.literal : readValue(pair.literal, dialect)
    if (value === pair.literal && isUnhashable(value)) throw explainDoubledBraces(source, pair)
    const typed = value === pair.written.text ? undefined : pair.written.text
    return { name: pair.name, value, span: spanOf(pair), typed }
  }
  const hostsOf = (line: HostLine): ListedHosts => {
    try {
      return expandHosts(line.pattern, spanOf(line))
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof LimitError) throw error
      throw explainRefusal(source, lines, lines.indexOf(line), error.message)
    }
  }

  for (const [index, line] of lines.entries()) {
    const span = spanOf(line)
    if (line.kind === 'refused') throw explainRefusal(source, lines, index, line.reason)
    if (line.kind === 'variable') builder.set(line.group, assignment(line.pair))
    else if (line.kind === 'host') {
      builder.addHosts(hostsOf(line), line.group, span, line.pairs.map(assignment))
    } else if (line.kind === 'child') {
      if (builder.groups.has(line.name)) builder.addChild(line.group, line.name, span)
      else if (undeclared.has(line.name)) undeclared.get(line.name)!.parents.push(line)
      else undeclared.set(line.name, { line, parents: [line] })
    } else {
      const known = builder.groups.has(line.name) || undeclared.has(line.name)
      builder.addGroup(line.name, span)
      if (line.opens !== 'vars') {
        for (const use of undeclared.get(line.name)?.parents ?? []) builder.addChild(use.group, line.name, spanOf(use))
        undeclared.delete(line.name)
      } else if (!known) undeclared.set(line.name, { line, parents: [] })
    }
  }
  for (const [name, { line }] of undeclared) throw explainUndeclared(source, lines, { name, use: line, usualGroups })
  builder.note(findIniMisreadings(source, lines, dialect))
}

/** Python 2 has no way to carry such a byte in text, so Ansible drops the lines that begin with "#" or ";" first. */
function refuseStrayBytes(source: Source, { version }: Dialect): void {
  const stray = source.strayBytes().find(({ offset }) => !'#;'.includes(source.lineAt(offset).text[0]!))
  const rule = `Ansible ${version} on Python 2 allows one only in a line that begins with "#" or ";"`
  if (stray) throw explainStrayByte(source, stray.offset, rule)
}
