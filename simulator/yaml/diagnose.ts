import { InputError } from '../base/errors'
import { explainDamage } from './damage'
import type { SyntaxFault } from './events'
import { LAYOUT_MISTAKES, MISTAKES, type Mistake } from './mistakes'
import { applyEdits, type Line, type Source } from './source'

/** In characters. Each repair that is tried costs a parse. */
const MAX_TRIED = 2_000_000
const MAX_LINE_LENGTH = 5000
const NEAR_LINES = 3
const MAX_CULPRITS = 20

const isIndentedOddly = ({ text }: Line): boolean => text.search(/\S/) % 2 === 1

/** From the line where the parser stopped, upwards. */
function* suspects(source: Source, stop: number): Iterable<[Line, readonly Mistake[]]> {
  const lines = source
    .lines()
    .slice(0, stop)
    .filter(({ text }) => text.length <= MAX_LINE_LENGTH)
    .reverse()
  const isComment = ({ text }: Line): boolean => /^ *#[\t -~]*$/.test(text)
  for (const line of lines) if (!isComment(line)) yield [line, MISTAKES]
  const content = lines.filter(({ text }) => /^\s*[^\s#]/.test(text))
  for (const line of new Set([...content.filter(isIndentedOddly), ...content.slice(0, NEAR_LINES)]))
    yield [line, LAYOUT_MISTAKES]
}

/**
 * A parser stops where it can go no further, which may be well after the mistake. So the usual mistakes are looked for
 * from there upwards, and one is named only where its repair lets the parser get further.
 */
export function explainFault(source: Source, fault: SyntaxFault, faultIn: (text: string) => number): InputError {
  const damage = explainDamage(source)
  if (damage) return damage

  const stop = source.lineNumber(fault.at)
  let budget = MAX_TRIED
  let partial: InputError | undefined
  for (const [line, mistakes] of suspects(source, stop)) {
    if ((budget -= line.text.length) < 0 || (partial && mistakes === LAYOUT_MISTAKES)) break
    for (const { cause, title, repairs } of mistakes) {
      for (const edits of budget > 0 ? repairs(source, line) : []) {
        if (budget < 0) break
        budget -= source.text.length + 10_000
        const reached = faultIn(applyEdits(source.text, edits))
        if (reached <= stop || (reached < Infinity && mistakes === LAYOUT_MISTAKES)) continue
        const message = cause + (line.number < stop ? ` Reading stops further on, at line ${stop}.` : '')
        const error = new InputError(message, source.span(line.start, line.end), { title, edits })
        if (reached === Infinity) return error
        partial ??= error
      }
    }
  }
  if (partial) return partial
  const culprit = findCulprit(source, stop, faultIn)
  if (!culprit || culprit.number === stop)
    return new InputError(`This is not valid YAML: ${withoutText(fault.reason)}.`, source.span(fault.at))
  const message = `This line is not valid YAML. Reading stops further on, at line ${stop}.`
  return new InputError(message, source.span(culprit.start, culprit.end))
}

/** The nearest line without which the file can be read. */
function findCulprit(source: Source, stop: number, faultIn: (text: string) => number): Line | undefined {
  const count = Math.min(stop, MAX_CULPRITS, Math.floor(MAX_TRIED / source.text.length))
  return Array.from({ length: count }, (_, index) => source.line(stop - index)).find(
    ({ start, end, text }) =>
      text.trim() !== '' && faultIn(applyEdits(source.text, [source.edit(start, end, '')])) === Infinity,
  )
}

/** Some of js-yaml's reasons quote the text, which may be a password that starts with "!". */
const withoutText = (reason: string): string => reason.replace(/(?<=^tag name .*?): .*|(?<=tag handle) ".*/s, '')
