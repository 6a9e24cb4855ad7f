import { InputError } from '../../base/errors'
import type { Span } from '../../base/span'
import { didYouMean } from '../../base/text'
import { withPlainCharacters, type Source } from '../../yaml'
import { findMissingColons, isHeader, renaming, withColon } from './headers'
import type { IniLine } from './lines'
import { explainRefusal } from './refusals'

interface Undeclared {
  readonly name: string
  /** The line of `[parent:children]` or the `[group:vars]` that names it. */
  readonly use: IniLine
  readonly usualGroups: readonly string[]
}

const isOdd = (name: string): boolean => /[^\w.-]/.test(name)

/** For a group that has no section of its own. The mistake may be where it is used, or in its header. */
export function explainUndeclared(source: Source, lines: readonly IniLine[], group: Undeclared): InputError {
  const { name, use, usualGroups } = group
  const reason = `The group "${name}" has no [${name}] or [${name}:children] section, so Ansible refuses the file.`
  const spoilt = isOdd(name) ? use : lines.find((line) => isSpoiltHeader(line, name))
  if (spoilt) return explainRefusal(source, lines, lines.indexOf(spoilt), reason)

  const at = ({ start, end }: IniLine): Span => source.span(start, end)
  const headers = lines.filter(isHeader).filter(({ opens }) => opens !== 'vars')
  const colonless = headers.find((header) => withColon(header) === `${name}:children`)
  const slip = colonless && findMissingColons(source, lines).get(lines.indexOf(colonless))
  if (slip) return new InputError(slip.message, at(colonless), { title: slip.title, edits: slip.edits })

  const listed = new Set(lines.flatMap((line) => (line.kind === 'child' && line.group === use.group ? line.name : [])))
  const isUsual = usualGroups.includes(name)
  const candidates = headers
    .map((header) => header.name)
    .filter((other) => use.kind === 'header' || (other !== use.group && !listed.has(other)))
    .filter((other) => !(isUsual && usualGroups.includes(other)))
  const near = didYouMean(name, candidates)
  const header = headers.find((header) => header.name === near)
  if (header && (isUsual || isOdd(header.name))) {
    const edits = lines
      .filter((line) => (line.kind === 'child' || isHeader(line)) && line.name === near)
      .flatMap((line) => renaming(source, line, header.name, name).edits)
    const message = `${reason} Is this header meant for it?`
    return new InputError(message, at(header), { title: `Write "${name}"`, edits })
  }
  if (near) return new InputError(`${reason} Did you mean "${near}"?`, at(use), renaming(source, use, name, near))

  const { text, lineEnd } = source
  const section = `${/[\r\n]$/.test(text) ? '' : lineEnd}${lineEnd}[${name}]${lineEnd}`
  return new InputError(
    reason,
    at(use),
    source.fix(`Add an empty [${name}] section`, text.length, text.length, section),
  )
}

/** One with a pasted character in its name, or with a bracket missing. */
function isSpoiltHeader(line: IniLine, name: string): boolean {
  if (isHeader(line)) return line.name !== name && withPlainCharacters(line.name) === name
  return /[[\]]/.test(line.text) && withPlainCharacters(line.text).replace(/[[\]{}()]|:children|:hosts/g, '') === name
}
