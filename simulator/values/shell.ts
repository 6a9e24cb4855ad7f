import { valueError } from './exceptions'

const PIECE = /[ \t\r\n]+|'([^']*)'|"([^"\\]*(?:\\[^][^"\\]*)*)"|\\([^])|[^ \t\r\n'"\\#]+|[^]/y

/** Python's `shlex.split`. With `comments`, a bare `#` ends the line, even inside a word. Throws AnsibleError. */
export function shellSplit(text: string, { comments = false } = {}): string[] {
  const words: string[] = []
  let inWord = false
  PIECE.lastIndex = 0
  for (let found; (found = PIECE.exec(text));) {
    const [whole, single, double, escaped] = found
    if (whole === '\\') throw valueError('No escaped character')
    if (whole === '"' || whole === "'") throw valueError('No closing quotation')
    const comment = comments && whole === '#'
    if (comment) PIECE.lastIndex = text.indexOf('\n', found.index) + 1 || text.length
    if (comment || /^[ \t\r\n]/.test(whole)) {
      inWord = false
      continue
    }
    words.push((inWord ? words.pop() : '') + (single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? whole))
    inWord = true
  }
  return words
}

/** Python's `shlex.quote`. */
export const shellQuote = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`
