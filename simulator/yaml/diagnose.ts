import { InputError } from '../base/errors'
import type { TextEdit } from '../base/span'
import { closersFor, CURLY_QUOTES, explainMergeMarkers, INVISIBLE, straighten, visible } from './damage'
import type { SyntaxFault } from './events'
import { applyEdits, type Line, type Source, type Stretch } from './source'

/** In characters. Each repair that is tried costs a parse. */
const MAX_TRIED = 2_000_000
const MAX_LINE_LENGTH = 5000

interface Mistake {
  readonly cause: string
  readonly title: string
  /** The repair, where the line looks as if it has this mistake. */
  edits(source: Source, line: Line, value: Stretch & { readonly text: string }): readonly TextEdit[] | false
}

const quoted = (source: Source, value: Stretch): TextEdit[] => {
  const [opening, closing] = source.wrap(value, '"', '"')
  return [opening!, ...source.replace(value, /["\\]/g, (found) => `\\${found}`), closing!]
}

const tabs = (width: number): Mistake => ({
  cause: 'This line has a tab, where YAML allows only spaces.',
  title: 'Replace the tabs with spaces',
  edits: (source, line) =>
    /^[ -]*\t/.test(line.text) &&
    source.replace(source.whole, /^[ -]*\t[ \t]*/gm, (found) =>
      found.replace(/-\t+/, '- ').replaceAll('\t', ' '.repeat(width)),
    ),
})

const MISTAKES: readonly Mistake[] = [
  ...[2, 4, 8].map(tabs),
  {
    cause: 'This line has a no-break space or an invisible mark, as text pasted from a document does.',
    title: 'Use plain spaces',
    edits: (source, line) => line.text.search(INVISIBLE) >= 0 && source.replace(source.whole, INVISIBLE, visible),
  },
  {
    cause: 'This line is a Markdown fence, pasted with the text.',
    title: 'Remove the fences',
    edits: (source, line) =>
      line.text.startsWith('```') && source.replace(source.whole, /^```\w*[ \t]*(\r?\n|$)/gm, ''),
  },
  {
    cause: 'Only "#" starts a comment here.',
    title: 'Write "#"',
    edits: (source, line) => source.replace(line, /(?<=^ *)(\/\/|;)/g, '#'),
  },
  {
    cause: 'This line has a curly quote, which YAML does not take for a quote.',
    title: 'Use straight quotes',
    edits: (source, line) => source.replace(line, CURLY_QUOTES, straighten),
  },
  {
    cause: 'This line has "=", and YAML wants "name: value".',
    title: 'Write ": " for "="',
    edits: (source, line) => source.replace(line, /(?<=^ *\w+) *= */g, ': '),
  },
  {
    cause: 'YAML wants a space after the colon.',
    title: 'Add the space',
    edits: (source, line) => source.replace(line, /(?<=^ *[\w.-]+):(?=\S)/g, ': '),
  },
  {
    cause: 'This line has no colon after the name.',
    title: 'Add the colon',
    edits: (source, line) => /^ *\w[\w.-]* *$/.test(line.text) && [source.edit(line.end, line.end, ':')],
  },
  {
    cause: 'A value that starts with "{{" needs quotes, or YAML reads it as a mapping.',
    title: 'Quote the value',
    edits: (source, _, value) => /^\{[{%]/.test(value.text) && quoted(source, value),
  },
  {
    cause: 'A quote or a bracket on this line is never closed.',
    title: 'Close it',
    edits: (source, _, { text, end }) =>
      /^["'[{]/.test(text) && !!closersFor(text) && [source.edit(end, end, closersFor(text)!)],
  },
  {
    cause: 'This value needs quotes, since it has a character that means something to YAML.',
    title: 'Quote the value',
    edits: (source, line, value) =>
      value.start > line.start + line.text.search(/[^ -]/) &&
      /^[*!@`%,=]|^[^"'[{].*:( |$)/.test(value.text) &&
      quoted(source, value),
  },
]

/**
 * A parser stops where it can go no further, which may be well after the mistake. So the usual mistakes are looked for
 * from there upwards, and one is named only where its repair lets the parser get further.
 */
export function explainFault(source: Source, fault: SyntaxFault, faultIn: (text: string) => number): InputError {
  const conflict = explainMergeMarkers(source)
  if (conflict) return conflict

  const stop = source.lineNumber(fault.at)
  let budget = MAX_TRIED
  let partial: InputError | undefined
  for (let number = stop; number > 0 && budget > 0; number--) {
    const line = source.line(number)
    budget -= line.text.length
    if (line.text.length > MAX_LINE_LENGTH || /^ *#/.test(line.text)) continue
    for (const mistake of MISTAKES) {
      const edits = mistake.edits(source, line, valueOf(line))
      if (!edits || edits.length === 0) continue
      budget -= source.text.length + 10_000
      const reached = faultIn(applyEdits(source.text, edits))
      if (reached <= stop) continue
      const message = mistake.cause + (number < stop ? ` Reading stops further on, at line ${stop}.` : '')
      const error = new InputError(message, source.span(line.start, line.end), { title: mistake.title, edits })
      if (reached === Infinity) return error
      partial ??= error
    }
  }
  return partial ?? new InputError(`This is not valid YAML: ${withoutText(fault.reason)}.`, source.span(fault.at))
}

/** What follows the line's dashes and key, without a comment. */
function valueOf(line: Line): Stretch & { readonly text: string } {
  const start = /^ *(?:- +)*(?:[\w./-]+: +)?/.exec(line.text)![0].length
  const rest = line.text.slice(start)
  const text = (/^["']/.test(rest) ? rest : rest.replace(/\s#.*/, '')).trimEnd()
  return { text, start: line.start + start, end: line.start + start + text.length }
}

/** Some of js-yaml's reasons quote the text, which may be a password that starts with "!". */
const withoutText = (reason: string): string => reason.replace(/(?<=^tag name .*?): .*|(?<=tag handle) ".*/s, '')
