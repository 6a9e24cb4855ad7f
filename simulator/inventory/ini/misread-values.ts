import { isSecretName } from '../../base/secrets'
import { literalEval, Tuple, type Value } from '../../values'
import { closersFor, type Source } from '../../yaml'
import { pastedCharacters } from '../misread-pasted'
import { lostDigits, type Slip } from '../misread-text'
import type { IniLine, Pair } from './lines'

/** A template's statement or comment, or text such as `[::1]:53` and `{SHA}…`. */
const NOT_MEANT_AS_LITERAL = /^\{[%#]|^[[{][^\]}"']*[\]}][^\]}]+$/
const JSON_WORDS: Readonly<Record<string, string>> = { true: 'True', false: 'False', null: 'None' }
const QUOTED_OR_JSON_WORD = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|\b(?:true|false|null)\b/g

/** The first way, if any, in which `value` is not what its author meant by the text. */
export function misreadValue(source: Source, line: IniLine, pair: Pair, value: Value): Slip | undefined {
  const onHost = line.kind === 'host'
  const asLiteral = value !== pair.literal
  const comment = asLiteral && !onHost ? pair.written.text.search(/\s#[^"']*$/) : -1
  const valueOnly = { start: pair.written.start, end: comment < 0 ? pair.end : pair.written.start + comment }
  return (
    pastedCharacters(source, source.strayBytes(pair.written).length > 0 ? pair.written : valueOnly) ??
    cutAtHash(source, pair, onHost, asLiteral) ??
    lostDigits(source, pair.written, value, (digits) => (onHost ? `'"${digits}"'` : `"${digits}"`)) ??
    straySign(source, pair, value) ??
    (onHost ? lostQuotes(source, pair, value) : asLiteral ? undefined : swallowedComment(source, line, pair)) ??
    (asLiteral ? undefined : stayedText(source, pair, onHost))
  )
}

function cutAtHash(source: Source, pair: Pair, onHost: boolean, asLiteral: boolean): Slip | undefined {
  const { start, end, text } = pair.written
  if (onHost ? source.text[end] !== '#' || /["']$/.test(text) : !asLiteral || !/^[\w.+-]+#/.test(text)) return undefined
  const whole = { start, end: onHost ? end + source.text.slice(end, source.lineAt(end).end).search(/\s|$/) : end }
  const message = 'Ansible takes the "#" for the start of a comment, and drops the rest of the value.'
  const edits = onHost ? source.wrap(whole, `'"`, `"'`) : source.wrap(whole, '"', '"')
  return { id: 'value-cut-at-hash', message, title: 'Quote the value', edits }
}

function straySign(source: Source, { name, written: { text, start, end } }: Pair, value: Value): Slip | undefined {
  const id = 'stray-sign'
  if (/^=[^=]/.test(text) && !isSecretName(name)) {
    const message = 'Ansible takes the second "=" for the start of the value.'
    return { id, message, title: 'Remove the second "="', edits: [source.edit(start, start + 1, '')] }
  }
  if (!(value instanceof Tuple && value.length === 1 && text.endsWith(','))) return undefined
  const message = 'With a comma after it, Ansible reads this value as a list of one item.'
  return { id, message, title: 'Remove the comma', edits: [source.edit(end - 1, end, '')] }
}

/** A host line is split as a shell would, which takes the quotes out of `{'a':'b'}`. */
function lostQuotes(source: Source, { written }: Pair, value: Value): Slip | undefined {
  if (typeof value !== 'string' || !/^[[{]/.test(written.text) || literalEval(written.text) === undefined)
    return undefined
  const quote = written.text.includes('"') ? "'" : '"'
  const message = 'On a host line Ansible strips the quotes inside this list or dict, and it stays text.'
  const edits = written.text.includes(quote) ? [] : source.wrap(written, quote, quote)
  return { id: 'literal-stays-text', message, title: 'Quote the value', edits }
}

function swallowedComment(source: Source, line: IniLine, { written }: Pair): Slip | undefined {
  const mark = /\s[#;](?!\})/.exec(written.text)
  if (!mark || closersFor(written.text.slice(0, mark.index)) !== '') return undefined
  const valueEnd = written.start + written.text.slice(0, mark.index).trimEnd().length
  const comment = written.text.slice(mark.index).trim()
  const edits = [source.edit(line.start, line.start, comment + source.lineEnd), source.edit(valueEnd, written.end, '')]
  const message = 'Under ":vars" Ansible keeps a comment after plain text as part of the value.'
  return { id: 'comment-in-value', message, title: 'Move the comment above', edits }
}

/** Ansible says nothing when a value that is meant as a Python literal is not one. */
function stayedText(source: Source, { written, literal }: Pair, onHost: boolean): Slip | undefined {
  if (!(onHost ? /^[[{]/ : /^["'[{]/).test(literal) || NOT_MEANT_AS_LITERAL.test(literal)) return undefined
  const id = 'literal-stays-text'
  const closers = closersFor(literal)
  if (closers) {
    const end = written.end - (onHost && written.text !== literal ? 1 : 0)
    const message = 'A quote or a bracket in this value is never closed, so Ansible keeps it as text.'
    const mended = literalEval(literal + closers) !== undefined && !(onHost && /["']/.test(closers))
    return { id, message, title: 'Close it', edits: mended ? [source.edit(end, end, closers)] : [] }
  }
  // A template is read as a literal once it has been filled in.
  if (/\{[{%]/.test(literal.replace(QUOTED_OR_JSON_WORD, ''))) return undefined
  if (literalEval(literal.replace(QUOTED_OR_JSON_WORD, (word) => JSON_WORDS[word] ?? word)) !== undefined) {
    const inner = { start: written.start + (onHost ? 1 : 0), end: written.end - (onHost ? 1 : 0) }
    const edits = source.replace(inner, QUOTED_OR_JSON_WORD, (word) => JSON_WORDS[word] ?? word)
    const message =
      'With true, false or null in it, this value stays text. It becomes a list or a dict only where a playbook passes it on whole, and a filter or a loop gets the text.'
    const changed = edits.filter(({ insert }) => !/^["']/.test(insert))
    return { id: 'json-stays-text', severity: 'info', message, title: 'Write True, False and None', edits: changed }
  }
  return {
    id,
    message: 'This is not a Python literal, so Ansible keeps it as text. Look for a missing quote, comma or bracket.',
  }
}
