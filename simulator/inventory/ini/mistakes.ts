/** The usual slips on a line of INI that Ansible refuses. */
import type { TextEdit } from '../../base/span'
import { didYouMean } from '../../base/text'
import { closersFor, PASTED, PASTED_LINE, type Source } from '../../yaml'
import type { IniLine, SectionKind } from './lines'

export interface Mistake {
  readonly cause: string
  readonly title: string
  readonly section?: SectionKind
  edits(source: Source, line: IniLine): readonly TextEdit[]
}

export const MISTAKES: readonly Mistake[] = [
  {
    cause: 'The file starts with a byte-order mark, as Notepad saves it, and Ansible takes that for part of this line.',
    title: 'Remove the byte-order mark',
    edits: (source, line) => (line.start === 0 ? source.replace(line, /^\ufeff/g, '') : []),
  },
  ...PASTED.map(({ what, title, edits }) => ({ cause: `This line has ${what}.`, title, edits })),
  {
    cause: "This line is a Markdown fence or a shell's prompt, pasted with the text.",
    title: 'Remove what was pasted with the text',
    edits: (source, line) => (line.text.search(PASTED_LINE) === 0 ? [source.removeLines(line)] : []),
  },
  {
    cause: 'This section header has no closing "]".',
    title: 'Close the header',
    edits: (source, line) => source.replace(line, /^(?<lead>\[[\w.:-]+)[})]?(?=\s*(#|$))/g, ']'),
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
      source.replace(line, /^(?<lead>\[[^:\]]+:)\w+(?=\])/g, (kind) =>
        /^child/i.test(kind) ? 'children' : (didYouMean(kind, ['vars', 'children']) ?? kind),
      ),
  },
  {
    cause: 'In an INI inventory a variable is set with "=", and this line has ":".',
    title: 'Write "=" for ":"',
    edits: (source, line) =>
      source.replace(line, line.section === 'vars' ? /^(?<lead>\w+)\s*:\s*/g : /(?<lead>\s\w+):\s*(?=\S)/g, '='),
  },
  {
    cause: 'This line has no "=" after the name.',
    title: 'Add the "="',
    section: 'vars',
    edits: (source, line) => source.replace(line, /^(?<lead>[a-z]\w*_\w+)\s+/g, '='),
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
    edits: (source, line) => source.replace(line, /(?<lead>\s\w+)(\s+=\s*|=\s+(?!\w+=))/g, '='),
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
    cause: 'This line ends in a comma, and Ansible wants one name a line with nothing after it.',
    title: 'Remove the comma',
    edits: (source, line) => source.replace(line, /^(?<lead>[\w.:[\]-]+),$/g, ''),
  },
  {
    cause: 'The ends of a host range are parted by ":".',
    title: 'Write ":" for "-"',
    section: 'hosts',
    edits: (source, line) =>
      source.replace(
        { start: line.start, end: line.start + line.text.search(/\s|$/) },
        /(?<lead>\[\d+)(-|\.\.)(?=\d+\])/g,
        ':',
      ),
  },
]
