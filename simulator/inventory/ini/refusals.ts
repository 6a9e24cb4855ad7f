import { InputError } from '../../base/errors'
import type { TextEdit } from '../../base/span'
import { applyEdits, convertStrayBytes, explainDamage, type Source } from '../../yaml'
import { expandHosts } from '../addresses'
import { findMissingColons } from './headers'
import { readStatement, trimmed, type IniLine, type Pair } from './lines'
import { MISTAKES, type Mistake } from './mistakes'
import { findWrapped, MAX_WRAPPED_LINES, WRAPPED_TITLE } from './wrapped'

const MAX_LINE_LENGTH = 10_000
const MAX_MENDED_LINES = 5000

/** Ansible names the line where it gave up, and not why. This finds the true line, the cause and a repair. */
export function explainRefusal(source: Source, lines: readonly IniLine[], index: number, reason: string): InputError {
  const damage = explainDamage(source)
  if (damage) return damage
  const line = lines[index]!
  const span = source.span(line.start, line.end)

  for (const [first, { message, title, edits }] of findMissingColons(source, lines)) {
    const { group, start, end } = lines[first]!
    if (group === line.group) return new InputError(message, source.span(start, end), { title, edits })
  }

  for (let first = index; first >= Math.max(0, index - MAX_WRAPPED_LINES); first--) {
    const wrapped = findWrapped(source, lines, first)
    if (!wrapped || wrapped.last < index) continue
    const stop = first < index ? ` It gives up at line ${span.line}.` : ''
    const message = `This value is wrapped over several lines, and Ansible reads each line alone.${stop}`
    const { start, end } = lines[first]!
    return new InputError(message, source.span(start, end), { title: WRAPPED_TITLE, edits: wrapped.edits })
  }

  const above = lines[index - 1]
  if (above?.kind === 'variable' && above.pair.literal.startsWith('!vault')) {
    const message = 'Only YAML can hold a "!vault" value. Move this variable to a file in group_vars.'
    return new InputError(message, source.span(above.start, above.end))
  }
  const converted = source.strayBytes(line).length > 0 && convertStrayBytes(source)
  if (converted) return new InputError(`This line has a byte that is not UTF-8. ${reason}`, span, converted)

  for (const mistake of MISTAKES) {
    const edits = repairOf(source, line, mistake)
    if (edits.length === 0) continue
    // A slip is often made throughout, and Ansible would stop at each in turn.
    const later = lines.slice(index + 1).filter(({ kind }) => kind === 'refused')
    const others = later.slice(0, MAX_MENDED_LINES).flatMap((other) => repairOf(source, other, mistake))
    return new InputError(mistake.cause, span, { title: mistake.title, edits: [...edits, ...others] })
  }
  return new InputError(reason, span)
}

/** No edits where the line does not have this mistake, or where Ansible would still refuse it. */
function repairOf(source: Source, line: IniLine, { section = line.section, edits }: Mistake): readonly TextEdit[] {
  const found = section === line.section && line.text.length <= MAX_LINE_LENGTH ? edits(source, line) : []
  return found.length > 0 && mends(line, found) ? found : []
}

function mends(line: IniLine, edits: readonly TextEdit[]): boolean {
  const repaired = trimmed(
    applyEdits(
      line.text,
      edits.map((edit) => ({ ...edit, offset: edit.offset - line.start })),
    ),
  )
  if (repaired.text === line.text) return false
  if (/^([#;]|$)/.test(repaired.text)) return true
  const statement = readStatement(repaired, line.section)
  try {
    return statement.kind === 'host' ? expandHosts(statement.pattern).names.length > 0 : statement.kind !== 'refused'
  } catch (error) {
    if (error instanceof InputError) return false
    throw error
  }
}

export function explainDoubledBraces(source: Source, { start, end, written }: Pair): InputError {
  const message = 'Python reads the outer braces of this value as a set, which cannot hold a list or a dict.'
  const edits = source.replace(written, /(?<=^["']?)\{\s*|\s*\}(?=["']?$)/g, '')
  return new InputError(message, source.span(start, end), { title: 'Remove the outer braces', edits })
}
