import { arithmetic } from '../../values/arithmetic'
import { isMapping, sorted, toDict, truth } from '../../values/compare'
import { keyError, valueError } from '../../values/exceptions'
import { repr } from '../../values/repr'
import { Tuple, type Value } from '../../values/value'
import { splitLines } from '../methods/text'
import { asInteger, asText, attributeError, own, takes, type Callable, type Table } from '../signature'

const indent = takes(
  'width? first? blank? indentfirst?',
  (value, [width = 4, first = false, blank = false, old = null], { dialect }) => {
    const margin = typeof width === 'string' && dialect.since(2, 11) ? width : asText(arithmetic('*', ' ', width))
    return splitLines(asText(arithmetic('+', value, '\n')))
      .map((line, index) => ((index === 0 ? truth(old ?? first) : line || truth(blank)) ? margin + line : line))
      .join('\n')
  },
)

/** Python's `textwrap.wrap`, which keeps the spaces inside a line. */
function wrap(text: string, width: number, breakLongWords: boolean, breakOnHyphens: boolean): string[] {
  if (width <= 0) throw valueError(`invalid width ${width} (must be > 0)`)
  const gaps = breakOnHyphens ? /(\s+)|(?<=[a-z]{2}-)(?=[a-z]-?[a-z])/i : /(\s+)/
  const chunks = text.split(gaps).filter(Boolean).reverse()
  const lines: string[] = []
  while (chunks.length > 0) {
    if (lines.length > 0 && chunks.at(-1)?.trim() === '') chunks.pop()
    let line = ''
    while (line.length + (chunks.at(-1)?.length ?? Infinity) <= width) line += chunks.pop()
    const long = chunks.at(-1)
    if (long && long.length > width && (breakLongWords || line === '')) {
      const cut = breakLongWords ? width - line.length : long.length
      chunks.splice(-1, 1, ...(cut < long.length ? [long.slice(cut)] : []))
      line += long.slice(0, cut)
    }
    if (line.trim()) lines.push(line.trimEnd())
  }
  return lines
}

const wordwrap = takes(
  'width? break_long_words? wrapstring? break_on_hyphens?',
  (value, [width = 79, breakLongWords = true, separator = null, breakOnHyphens = true]) => {
    if (typeof value !== 'string') throw attributeError(value, 'splitlines')
    const joint = asText(separator ?? '\n')
    return splitLines(value)
      .map((line) => wrap(line, asInteger(width), truth(breakLongWords), truth(breakOnHyphens)).join(joint))
      .join(joint)
  },
)

const COMMENT_STYLES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  plain: { decoration: '# ' },
  erlang: { decoration: '% ' },
  c: { decoration: '// ' },
  cblock: { beginning: '/*', decoration: ' * ', end: ' */' },
  xml: { beginning: '<!--', decoration: ' - ', end: '-->' },
}

const comment: Callable = (text, args, keywords) => {
  const name = args[0] ?? keywords.get('style') ?? 'plain'
  const style = own(COMMENT_STYLES, asText(name))
  if (!style) throw keyError(repr(name))
  if (typeof text !== 'string') throw attributeError(text, 'replace')
  const option = (key: string, otherwise = ''): string => asText(keywords.get(key) ?? style[key] ?? otherwise)
  const repeated = (line: string, key: string): string => asText(arithmetic('*', line, keywords.get(key) ?? 1))
  const [newline, decoration] = [option('newline', '\n'), option('decoration')]
  const bare = decoration.trimEnd()
  const prefix = option('prefix', bare)
  return [
    option('beginning') && option('beginning') + newline,
    prefix && repeated(prefix === newline ? newline : prefix + newline, 'prefix_count'),
    (decoration + text.split(newline).join(newline + decoration)).split(decoration + newline).join(bare + newline),
    repeated(newline + option('postfix', bare), 'postfix_count'),
    option('end') && newline + option('end'),
  ].join('')
}

function withSortedKeys(value: Value): Value {
  if (Array.isArray(value) && !(value instanceof Tuple)) return value.map(withSortedKeys)
  if (!isMapping(value)) return value
  const entries = toDict(value)
  return new Map(
    sorted([...entries.keys()], { python2: true }).map((key) => [key, withSortedKeys(entries.get(key) ?? null)]),
  )
}

/** Python's `pprint`: one item a line wherever a list or a dict does not fit in 80 columns. */
function pretty(value: Value, column: number, closers: number): string {
  const flat = repr(value)
  if (column + flat.length + closers <= 80 || (!Array.isArray(value) && !(value instanceof Map))) return flat
  const entries = [...value.entries()]
  const lines = entries.map(([key, item], index) => {
    const label = value instanceof Map ? `${repr(key)}: ` : ''
    return label + pretty(item, column + 1 + label.length, index === entries.length - 1 ? closers + 1 : 1)
  })
  return flat.charAt(0) + lines.join(`,\n${' '.repeat(column + 1)}`) + flat.slice(-1)
}

export const LAYOUT_FILTERS: Table = {
  indent,
  wordwrap,
  comment,
  pprint: takes('verbose?', (value) => pretty(withSortedKeys(value), 0, 0)),
}
