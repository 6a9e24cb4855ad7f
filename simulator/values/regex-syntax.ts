import { AnsibleError, Unsupported } from '../base/errors'

export const regexError = (message: string): AnsibleError => new AnsibleError(message, 'error')

export interface Translation {
  readonly source: string
  readonly flags: string
  /** A group is repeated, or there are many open repeats, so matching may take very long. */
  readonly risky: boolean
}

const WORD = '\\w\\xaa\\xb5\\xba\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u1fff\\u3040-\\ud7ff'
const END = '(?![^])'
const ESCAPES: Readonly<Record<string, string>> = { A: '^', Z: END, a: '\\x07', w: `[${WORD}]`, W: `[^${WORD}]` }
const CLASS_ESCAPES: Readonly<Record<string, string>> = { a: '\\x07', w: WORD }
const TOKEN =
  /\\[^]|\[\^?\]?(?:[^\]\\]|\\[^])*\]|\(\?#[^)]*\)|\(\?[aiLmsux]+\)|\(\?P=\w+\)|\(\?P<|\(\?[-aimsux]+:|\(\?\(|\{,\d*\}|[^]/y

function translateEscape(letter: string, table: Readonly<Record<string, string>>): string {
  if (letter in table) return table[letter] ?? ''
  if (/[a-zA-Z]/.test(letter) && !'bBdDsSWfnrtvxu'.includes(letter)) throw regexError(`bad escape \\${letter}`)
  return `\\${letter}`
}

function translateClass(token: string): string {
  const [, opening, body = ''] = /^(\[\^?)([^]*)\]$/.exec(token) ?? []
  if (body === '') throw regexError('unterminated character set at position 0')
  const members = body.replace(/\\([^])|\]/g, (_, letter?: string) => translateEscape(letter ?? ']', CLASS_ESCAPES))
  return `${opening}${members}]`
}

/** Python's pattern in JavaScript's syntax. Anchors are spelled out, because the two differ on what ends a line. */
export function translateRegex(pattern: string, givenFlags: string): Translation {
  const flags = givenFlags + [...pattern.matchAll(/(?<!\\)\(\?([aiLmsux]+)\)/g)].map((found) => found[1]).join('')
  const multiline = flags.includes('m')
  const marks: Readonly<Record<string, string>> = {
    '.': flags.includes('s') ? '[^]' : '[^\\n]',
    '^': multiline ? '(?<![^\\n])' : '^',
    $: multiline ? '(?![^\\n])' : `(?=\\n?${END})`,
    '(?P<': '(?<',
  }
  let source = ''
  TOKEN.lastIndex = 0
  for (let found; (found = TOKEN.exec(pattern));) {
    const [token] = found
    if (flags.includes('x') && /^[\s#]/.test(token)) {
      if (token === '#') TOKEN.lastIndex = pattern.indexOf('\n', found.index) + 1 || pattern.length
    } else if (token.length === 1 || token in marks) source += marks[token] ?? token
    else if (token.startsWith('\\')) source += translateEscape(token.slice(1), ESCAPES)
    else if (token.startsWith('[')) source += translateClass(token)
    else if (token.startsWith('{')) source += `{0${token.slice(1)}`
    else if (token.startsWith('(?P=')) source += `\\k<${token.slice(4, -1)}>`
    else if (!token.endsWith(')')) throw new Unsupported(`'${token}' in a regular expression`)
  }
  const risky = /\)[*+{]/.test(pattern) || (pattern.match(/[*+?]|,\d*\}/g)?.length ?? 0) > 6
  return { source, flags: flags.includes('i') ? 'i' : '', risky }
}
