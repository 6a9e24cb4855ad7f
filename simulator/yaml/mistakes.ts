/** The usual slips in YAML. Each gives the repairs to try on a line that looks as if it has that slip. */
import type { TextEdit } from '../base/span'
import { closersFor } from './damage'
import { INVISIBLE, NOT_PLAIN, PASTED, PASTED_LINE, type Pasted } from './pasted'
import type { Line, Source, Stretch } from './source'

type Repairs = readonly (readonly TextEdit[])[]

export interface Mistake {
  readonly cause: string
  readonly title: string
  repairs(source: Source, line: Line): Repairs
}

const NEIGHBOURS = 40
const MAX_DEPTHS = 4
const KEY_OR_ITEM = /^\s*(-( |$)|["']?[\w./[\]:-]+["']?:( |$))/
/** A name, alone or before what is plainly a value. Other words may be the rest of the line above. */
const NO_COLON = /^ *\w[\w.-]*(?= *$| +(?:["'[{|>\d]|(?:true|false|yes|no) *$))|^ *\w+_\w+(?= +[^\s:=])/i

/** What follows the line's dashes and key, without a comment. */
function valueOf(line: Line): Stretch & { readonly text: string } {
  const start = /^ *(?:- +)*(?:[\w./-]+: +)?/.exec(line.text)![0].length
  const rest = line.text.slice(start)
  const text = (/^["']/.test(rest) ? rest : rest.replace(/\s#.*/, '')).trimEnd()
  return { text, start: line.start + start, end: line.start + start + text.length }
}

/** On this line alone, or else on all: a slip is often made throughout. */
const hereOrEverywhere =
  (edits: Pasted['edits']): Mistake['repairs'] =>
  (source, line) =>
    edits(source, line).length > 0 ? [edits(source, line), edits(source, source.whole)] : []

const replacing = (pattern: RegExp, insert: string): Mistake['repairs'] =>
  hereOrEverywhere((source, within) => source.replace(within, pattern, insert))

const quoting =
  (pattern: RegExp): Mistake['repairs'] =>
  (source, line) => {
    const value = valueOf(line)
    if (!pattern.test(value.text) || value.start <= line.start + line.text.search(/[^ ]/)) return []
    return [[...source.wrap(value, '"', '"'), ...source.replace(value, /["\\]/g, (found) => `\\${found}`)]]
  }

/** Gives the line the depth of one around it, the nearest depth first. */
function lineUp(source: Source, line: Line): Repairs {
  const own = /^\s*/.exec(line.text)![0].length
  const depths = new Set(own % 2 === 1 ? [own - 1, own + 1] : [])
  for (let number = line.number + 1; number > Math.max(0, line.number - NEIGHBOURS); number--) {
    const [lead, spaces] = /^( *)(?:- +)?(?=[^\s#])/.exec(source.line(number).text) ?? []
    if (lead !== undefined && number !== line.number) depths.add(spaces!.length).add(lead.length)
  }
  const below = source.line(line.number + 1).text.search(/\S/)
  const isParent = /: *$/.test(line.text) && below > own
  return [...depths]
    .filter((depth) => !isParent || depth < below)
    .sort((a, b) => Math.abs(a - own) - Math.abs(b - own) || (isParent ? b - a : 0))
    .slice(0, MAX_DEPTHS)
    .map((depth) => [source.edit(line.start, line.start + own, ' '.repeat(depth))])
}

const withoutTabs = (source: Source, width: number): TextEdit[] =>
  source.replace(source.whole, /^[ -]*\t[ \t]*/gm, (found) =>
    found.replace(/-\t+/, '- ').replaceAll('\t', ' '.repeat(width)),
  )

function pasted(kind: Pasted): Mistake {
  const repairs = hereOrEverywhere(kind.edits)
  return {
    cause: `This line has ${kind.what}.`,
    title: kind.title,
    repairs(source, line) {
      if (!NOT_PLAIN.test(line.text)) return []
      if (kind !== INVISIBLE) return repairs(source, line)
      // Those on other lines would be misread without a word.
      return [...repairs(source, line).slice(1), ...(/^ *[^\S \t]/.test(line.text) ? lineUp(source, line) : [])]
    },
  }
}

export const MISTAKES: readonly Mistake[] = [
  {
    cause: 'This line has a tab, where YAML allows only spaces.',
    title: 'Replace the tabs with spaces',
    repairs: (source, line) =>
      /^[ -]*\t/.test(line.text)
        ? [...[2, 4, 8].map((width) => withoutTabs(source, width)), ...lineUp(source, line)]
        : [],
  },
  ...PASTED.map(pasted),
  {
    cause: "This line is a Markdown fence or a shell's prompt, pasted with the text.",
    title: 'Remove what was pasted with the text',
    repairs: (source, line) =>
      line.text.search(PASTED_LINE) === 0 ? [source.replace(source.whole, PASTED_LINE, '')] : [],
  },
  { cause: 'Only "#" starts a comment here.', title: 'Write "#"', repairs: replacing(/^(?<lead> *)(\/\/|;)/gm, '#') },
  {
    cause: 'YAML wants "---" at the start of its line.',
    title: 'Remove the spaces',
    repairs: replacing(/^ +(?=---\s*$)/gm, ''),
  },
  {
    cause: 'This line has "=", and YAML wants "name: value".',
    title: 'Write ": " for "="',
    // Elsewhere, `- NAME=value` may be meant as text.
    repairs: (source, line) =>
      /^ *- +\w+ *=/.test(line.text)
        ? [source.replace(line, /^(?<lead> *- +\w+) *= */g, ': ')]
        : replacing(/^(?<lead> *\w+) *= */gm, ': ')(source, line),
  },
  {
    cause: 'YAML wants a space after the colon.',
    title: 'Add the space',
    // Elsewhere, `- host:port` may be meant as text.
    repairs: (source, line) =>
      /^ *- +[\w.-]+:[!-~]/.test(line.text)
        ? [source.replace(line, /^(?<lead> *- +[\w.-]+):/g, ': ')]
        : replacing(/^(?<lead> *[\w.-]+):(?=[!-~])/gm, ': ')(source, line),
  },
  {
    cause: 'This line has no colon after the name.',
    title: 'Add the colon',
    repairs(source, line) {
      const name = NO_COLON.exec(line.text)?.[0]
      return name ? [[source.edit(line.start + name.length, line.start + name.length, ':')]] : []
    },
  },
  {
    cause: 'A value that starts with "{{" needs quotes, or YAML reads it as a mapping.',
    title: 'Quote the value',
    repairs: quoting(/^\{[{%]/),
  },
  {
    cause: 'A quote or a bracket on this line is never closed.',
    title: 'Close it',
    repairs(source, line) {
      const { text, end } = valueOf(line)
      const closers = /^["'[{]/.test(text) && closersFor(text)
      const isWrapped = /^[[{]/.test(text) && closersFor(text + source.line(line.number + 1).text) === ''
      return closers && !isWrapped ? [[source.edit(end, end, closers)]] : []
    },
  },
  {
    cause: 'This value needs quotes, since it has a character that means something to YAML.',
    title: 'Quote the value',
    repairs: quoting(/^[*&!@`%,=]|^[^"'[{].*:( |$)/),
  },
  {
    cause: 'This line ends in a comma, which YAML wants only within brackets.',
    title: 'Remove the comma',
    repairs: replacing(/^(?<lead> *(?:- +)?[\w./-]+:(?: +["'[{].*["'\]}])?),(?= *$)/gm, ''),
  },
]

/** Tried last, since a change of layout lets the parser past many another slip too. */
export const LAYOUT_MISTAKES: readonly Mistake[] = [
  {
    cause: 'This line is not indented as the others of its level are.',
    title: 'Line it up',
    repairs: (source, line) => (KEY_OR_ITEM.test(line.text) ? lineUp(source, line) : []),
  },
  {
    cause: 'This line carries on the one above, and YAML wants it indented more.',
    title: 'Join the lines',
    repairs(source, line) {
      const above = source.line(Math.max(1, line.number - 1))
      const start = line.text.search(/\S/)
      const isRest =
        start >= 0 &&
        !KEY_OR_ITEM.test(line.text) &&
        !/^(---|\.\.\.)/.test(line.text) &&
        KEY_OR_ITEM.test(above.text) &&
        !/\s#/.test(above.text)
      return isRest ? [[source.edit(above.start + above.text.trimEnd().length, line.start + start, ' ')]] : []
    },
  },
]
