import { InputError } from '../../base/errors'
import type { TextEdit } from '../../base/span'
import { didYouMean } from '../../base/text'
import {
  applyEdits,
  closersFor,
  CURLY_QUOTES,
  explainMergeMarkers,
  INVISIBLE,
  straighten,
  visible,
  type Source,
} from '../../yaml'
import { expandHosts } from '../addresses'
import { readStatement, trimmed, type IniLine, type Pair, type SectionKind } from './lines'
import { findWrapped, MAX_WRAPPED_LINES, WRAPPED_TITLE } from './wrapped'

const MAX_LINE_LENGTH = 10_000

interface Mistake {
  readonly cause: string
  readonly title: string
  readonly section?: SectionKind
  edits(source: Source, line: IniLine): readonly TextEdit[]
}

const MISTAKES: readonly Mistake[] = [
  {
    cause: 'The file starts with a byte-order mark, as Notepad saves it, and Ansible takes that for part of this line.',
    title: 'Remove the byte-order mark',
    edits: (source, line) => (line.start === 0 ? source.replace(line, /^\ufeff/g, '') : []),
  },
  {
    cause: 'This line has a no-break space or an invisible mark, as text pasted from a document does.',
    title: 'Use plain spaces',
    edits: (source, line) => source.replace(line, INVISIBLE, visible),
  },
  {
    cause: 'This line has curly quotes, which Ansible does not take for quotes.',
    title: 'Use straight quotes',
    edits: (source, line) => source.replace(line, CURLY_QUOTES, straighten),
  },
  {
    cause: 'This section header has no closing "]".',
    title: 'Close the header',
    edits: (source, line) => source.replace(line, /(?<=^\[[\w.:-]+)[})]?(?=\s*(#|$))/g, ']'),
  },
  {
    cause: 'This section header has no opening "[".',
    title: 'Open the header',
    edits: (source, line) => source.replace(line, /^[{(]?(?=[\w.:-]+\]$)/g, '['),
  },
  {
    cause: 'A section header cannot hold spaces.',
    title: 'Remove the spaces',
    edits: (source, line) => (/^\[[\w\s.:-]+\]$/.test(line.text) ? source.replace(line, /\s+/g, '') : []),
  },
  {
    cause: 'Ansible knows only the sections ":vars" and ":children".',
    title: 'Correct the header',
    edits: (source, line) =>
      source.replace(line, /(?<=^\[[^:\]]+:)\w+(?=\])/g, (kind) =>
        /^child/i.test(kind) ? 'children' : (didYouMean(kind, ['vars', 'children']) ?? kind),
      ),
  },
  {
    cause: 'In an INI inventory a variable is set with "=", and this line has ":".',
    title: 'Write "=" for ":"',
    edits: (source, line) =>
      source.replace(line, line.section === 'vars' ? /(?<=^\w+)\s*:\s*/g : /(?<=\s\w+):\s*(?=\S)/g, '='),
  },
  {
    cause: 'This line has no "=" after the name.',
    title: 'Add the "="',
    section: 'vars',
    edits: (source, line) => source.replace(line, /(?<=^[a-z]\w*_\w+)\s+/g, '='),
  },
  {
    cause: 'Only "#" starts a comment after other text.',
    title: 'Write "#" for ";"',
    edits: (source, line) => source.replace(line, /(?<=\s);/g, '#').slice(0, 1),
  },
  {
    cause: 'On a host line, "=" cannot have spaces around it.',
    title: 'Remove the spaces',
    section: 'hosts',
    edits: (source, line) => source.replace(line, /(?<=\s\w+)(\s+=\s*|=\s+(?!\w+=))/g, '='),
  },
  {
    cause: 'On a host line, a list, a dict or a template with spaces needs quotes around it.',
    title: 'Quote the value',
    section: 'hosts',
    edits: (source, line) =>
      [...line.text.matchAll(/(?<=\s\w+=)[[{].*?[\]}](?=\s+\w+=|\s*$)/g)].flatMap(({ 0: value, index }) => {
        const quote = value.includes('"') ? "'" : '"'
        return source.wrap({ start: line.start + index, end: line.start + index + value.length }, quote, quote)
      }),
  },
  {
    cause: 'A quote on this line is never closed.',
    title: 'Close the quote',
    section: 'hosts',
    edits(source, line) {
      const quote = /^["']/.exec(closersFor(line.text) ?? '')?.[0]
      if (!quote) return []
      const opening = line.text.lastIndexOf(quote)
      const length = line.text.slice(opening).search(/\s+\w+=|$/)
      return [source.edit(line.start + opening + length, line.start + opening + length, quote)]
    },
  },
  {
    cause: 'The ends of a host range are parted by ":".',
    title: 'Write ":" for "-"',
    section: 'hosts',
    edits: (source, line) => source.replace(line, /(?<=^\S+\[\d+)(-|\.\.)(?=\d+\])/g, ':'),
  },
]

/** Ansible names the line where it gave up, and not why. This finds the true line, the cause and a repair. */
export function explainRefusal(source: Source, lines: readonly IniLine[], index: number, reason: string): InputError {
  const conflict = explainMergeMarkers(source)
  if (conflict) return conflict
  const line = lines[index]!
  const span = source.span(line.start, line.end)

  for (let first = index; first >= Math.max(0, index - MAX_WRAPPED_LINES); first--) {
    const wrapped = findWrapped(source, lines, first)
    if (!wrapped || wrapped.last < index) continue
    const stop = first < index ? ` It gives up at line ${span.line}.` : ''
    const message = `This value is wrapped over several lines, and Ansible reads each line alone.${stop}`
    const { start, end } = lines[first]!
    return new InputError(message, source.span(start, end), { title: WRAPPED_TITLE, edits: wrapped.edits })
  }

  for (const mistake of line.text.length > MAX_LINE_LENGTH ? [] : MISTAKES) {
    const edits = (mistake.section ?? line.section) === line.section ? mistake.edits(source, line) : []
    if (edits.length > 0 && mends(line, edits))
      return new InputError(mistake.cause, span, { title: mistake.title, edits })
  }
  return new InputError(reason, span)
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

/** For a group that `[parent:children]` or `[group:vars]` names, and that has no section of its own. */
export function explainUndeclared(source: Source, lines: readonly IniLine[], use: IniLine, name: string): InputError {
  const reason = `The group "${name}" has no [${name}] or [${name}:children] section, so Ansible refuses the file.`
  if (/[^\w.-]/.test(name)) return explainRefusal(source, lines, lines.indexOf(use), reason)

  const span = source.span(use.start, use.end)
  const broken = lines.find(
    (line) => line.kind !== 'header' && line.text.replace(/[[\]{}()\ufeff]/g, '') === name && /[[\]]/.test(line.text),
  )
  if (broken) return explainRefusal(source, lines, lines.indexOf(broken), reason)

  const declared = lines.flatMap((line) => (line.kind === 'header' && line.opens !== 'vars' ? [line.name] : []))
  const listed = new Set(
    lines.flatMap((line) => (line.kind === 'child' && line.group === use.group ? [line.name] : [])),
  )
  const meant = didYouMean(
    name,
    declared.filter((group) => use.kind === 'header' || (group !== use.group && !listed.has(group))),
  )
  if (meant) {
    const start = use.start + use.text.indexOf(name)
    return new InputError(
      `${reason} Did you mean "${meant}"?`,
      span,
      source.fix(`Write "${meant}"`, start, start + name.length, meant),
    )
  }
  const { text, lineEnd } = source
  const section = `${/[\r\n]$/.test(text) ? '' : lineEnd}${lineEnd}[${name}]${lineEnd}`
  return new InputError(reason, span, source.fix(`Add an empty [${name}] section`, text.length, text.length, section))
}

export function explainDoubledBraces(source: Source, { start, end, written }: Pair): InputError {
  const message = 'Python reads the outer braces of this value as a set, which cannot hold a list or a dict.'
  const edits = source.replace(written, /(?<=^["']?)\{\s*|\s*\}(?=["']?$)/g, '')
  return new InputError(message, source.span(start, end), { title: 'Remove the outer braces', edits })
}
