/** What Ansible does to a template's source before Jinja sees it. */
import { Unsupported } from '../base/errors'
import { truth } from '../values/compare'
import { valueError } from '../values/exceptions'
import { literalEval } from '../values/literal'
import { normalize, tokenize, type Syntax } from './lexer'
import { own } from './signature'

const HEADER = '#jinja2:'

/** Applies and removes a first line such as `#jinja2: trim_blocks: False`. */
export function readHeader(source: string, syntax: Syntax): [string, Syntax] {
  if (!source.startsWith(HEADER)) return [source, syntax]
  const end = source.indexOf('\n')
  const settings: Record<string, string | boolean> = { ...syntax }
  for (const pair of source.slice(HEADER.length, end).split(',')) {
    const [name = '', written, extra] = pair.split(':').map((part) => part.trim())
    if (written === undefined) throw valueError('not enough values to unpack (expected 2, got 1)')
    if (extra !== undefined) throw valueError('too many values to unpack (expected 2)')
    const value = literalEval(written)
    if (value === undefined) throw valueError(`malformed node or string: ${written}`)
    const current = own(settings, name)
    if (typeof current === 'boolean') settings[name] = truth(value)
    else if (current !== undefined && typeof value === 'string' && value !== '') settings[name] = value
    else if (current !== undefined || /^(line_|autoescape)/.test(name)) throw new Unsupported(`'${HEADER}${pair}'`)
  }
  return [source.slice(end + 1), settings as Syntax]
}

/** Doubles each backslash in a quoted string inside `{{ }}`, since YAML has already had its turn at them. */
export function escapeBackslashes(source: string, syntax: Syntax): string {
  if (!source.includes('\\') || !source.includes('{{')) return source
  const text = normalize(source, { ...syntax, keep_trailing_newline: true })
  let [escaped, end, printing] = ['', 0, false]
  for (const { kind, text: written, offset } of tokenize(text, syntax)) {
    if (kind.endsWith('_begin')) printing = kind === 'variable_begin'
    if (kind !== 'string' || !printing) continue
    escaped += text.slice(end, offset) + written.replaceAll('\\', '\\\\')
    end = offset + written.length
  }
  return escaped + text.slice(end)
}
