import { regexEscape } from '../values'

export const hasWildcard = (text: string): boolean => /[*?[]/.test(text)

/** Python's `fnmatch.translate`: a Python regular expression, to be matched from the start of a name. */
export function wildcardToRegex(pattern: string): string {
  const source = pattern.replace(/\*+|\[!?\]?[^\]]*\]|[^]/g, (piece) => {
    if (piece.startsWith('*')) return '.*'
    if (piece === '?') return '.'
    if (piece.length === 1 || piece === '[]' || piece === '[!]') return regexEscape(piece)
    return `[${piece
      .slice(1, -1)
      .replace(/[\\[\]^]/g, '\\$&')
      .replace(/^!/, '^')}]`
  })
  return `${source}\\Z`
}
