import { AnsibleError } from '../base/errors'
import type { Dict } from './value'

const ESCAPE = /\\(?:U[0-9a-fA-F]{8}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[\\'"abfnrtv])/g
const ESCAPED: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const COMMAND_OPTIONS = new Set(['creates', 'removes', 'chdir', 'executable', 'warn'])
const JINJA_BLOCKS = [
  ['{{', '}}'],
  ['{%', '%}'],
  ['{#', '#}'],
] as const

/** Takes off a matching pair of quotes, unless the last is escaped. */
const unquote = (text: string): string =>
  text.length > 1 && /^["']/.test(text) && text.at(-1) === text[0] && text.at(-2) !== '\\' ? text.slice(1, -1) : text

/**
 * Ansible's `parse_kv`. Words that are not `key=value` gather in `_raw_params`. With `checkRaw`, as for `command` and
 * `shell`, only those modules' own options count as keys.
 */
export function parseKeyValues(text: string, checkRaw = false): Dict {
  const options: Dict = new Map()
  const raw: string[] = []
  for (const typed of splitArguments(text)) {
    const word = decodeEscapes(typed)
    const equals = word.search(/(?<=[^\\])=/)
    if (equals < 0) raw.push(word.includes('=') ? word.replaceAll('\\=', '=') : typed)
    else if (checkRaw && !COMMAND_OPTIONS.has(word.slice(0, equals))) raw.push(typed)
    else options.set(word.slice(0, equals).trim(), unquote(word.slice(equals + 1).trim()))
  }
  if (raw.length > 0) options.set('_raw_params', joinArguments(raw))
  return options
}

/** Ansible's `join_args`, which undoes `splitArguments`. */
const joinArguments = (words: readonly string[]): string =>
  words.reduce((joined, word) => (joined === '' || joined.endsWith('\n') ? joined + word : `${joined} ${word}`), '')

/** Ansible's `split_args`: splits at spaces outside quotes and Jinja blocks. Quotes and line ends stay in the words. */
export function splitArguments(text: string): string[] {
  const words: string[] = []
  const extend = (more: string): void => void words.push((words.pop() ?? '') + more)
  let depths = JINJA_BLOCKS.map(() => 0)
  let quote: string | undefined

  text.split('\n').forEach((line, lineIndex, lines) => {
    let continued = false
    line.split(' ').forEach((token, index, tokens) => {
      if (token === '' && index > 0) return extend(' ')
      if (token === '\\' && !quote) return void (continued = true)
      if (quote || depths.some(Boolean)) {
        // Ansible 2.9 doubles the line end before a line of one word inside a Jinja block.
        extend((index > 0 ? ' ' : !quote && tokens.length === 1 ? '\n' : '') + token)
      } else if (token !== '') words.push(token)
      quote = quoteAfter(token, quote)
      if (/[{}]/.test(token)) {
        depths = JINJA_BLOCKS.map(([open, close], kind) =>
          Math.max(0, depths[kind]! + token.split(open).length - token.split(close).length),
        )
      }
    })
    if (lineIndex < lines.length - 1 && !continued) extend('\n')
  })

  if (quote || depths.some(Boolean)) {
    const message = `failed at splitting arguments, either an unbalanced jinja2 block or quotes: ${text}`
    throw new AnsibleError(message, 'AnsibleParserError')
  }
  return words
}

function quoteAfter(token: string, quote: string | undefined): string | undefined {
  for (const mark of token.match(/(?<!\\)["']/g) ?? []) {
    if (!quote) quote = mark
    else if (quote === mark) quote = undefined
  }
  return quote
}

const decodeEscapes = (word: string): string =>
  word.replace(ESCAPE, (escape) => {
    if (escape.length === 2) return ESCAPED[escape[1]!] ?? escape[1]!
    const code = parseInt(escape.slice(2), 16)
    return code > 0x10ffff ? escape : String.fromCodePoint(code)
  })
