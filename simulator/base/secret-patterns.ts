/** Finds a known secret again once JSON, Python, YAML, a shell or a URL has carried it, or several of them in turn. */
import { escapeRegex } from './text'

const ESCAPE = String.raw`\\+`
const MAY_ESCAPE = String.raw`\\*`
const SIGN = /[ \t-\r]+|\\+|[^A-Za-z0-9_]/gu

/** V8 cannot compile the pattern of a very long secret, so that is found piece by piece. */
const PIECE = /.{3,1000}(?:.{0,7}$|(?<!\\))/gsu

const inHex = (codes: Iterable<number>, lead: string, width: number): string =>
  Array.from(codes, (code) => lead + code.toString(16).padStart(width, '0')).join('')

function encodings(sign: string): string[] {
  const bytes = Buffer.from(sign)
  const percent = inHex(bytes, '%', 2).toUpperCase()
  if (sign <= '~') return [percent]
  const point = sign.codePointAt(0)!.toString(16)
  const units = sign.split('').map((unit) => unit.charCodeAt(0))
  return [
    percent,
    `${ESCAPE}[xuU]0{0,4}(?:${point}|${point.toUpperCase()})`,
    inHex(bytes, `${ESCAPE}x`, 2),
    ...(units.length > 1 ? [inHex(units, `${ESCAPE}u`, 4)] : []),
  ]
}

/** No two neighbours may match the same text, or a near miss would be tried in every way. */
function carried(sign: string, at: number, secret: string): string {
  if (/^[ \t-\r]/.test(sign)) return String.raw`(?:[\s+]|%(?:20|0[9AD])|${ESCAPE}[nrt \n])+`
  if (sign.startsWith('\\')) return String.raw`(?:\\|%5C)+`
  const plain = (secret[at - 1] === '\\' ? '' : MAY_ESCAPE) + escapeRegex(sign)
  const requoted = sign === "'" ? [`'${MAY_ESCAPE}"'${MAY_ESCAPE}"'`, `'${MAY_ESCAPE}''?`] : []
  return `(?:${[...requoted, plain, ...encodings(sign)].join('|')})`
}

/** A short secret counts only as a word of its own. */
function patternOf(secret: string): string {
  // A match begins at the start of a run of backslashes, and not at each of them.
  const pattern = (/^\w/.test(secret) ? '' : String.raw`(?<!\\)`) + secret.replace(SIGN, carried)
  return secret.length < 6 ? `(?<![A-Za-z0-9])${pattern}(?![A-Za-z0-9])` : pattern
}

/** The longest first. A secret of under three letters is left out, since it would be found all over. */
export function anySecret(secrets: Iterable<string>): RegExp {
  const pieces = [...secrets]
    .flatMap((secret) => secret.match(PIECE) ?? [])
    .map((piece) => piece.trim())
    .sort((a, b) => b.length - a.length)
  return new RegExp(pieces.filter(Boolean).map(patternOf).join('|') || '(?!)', 'g')
}
