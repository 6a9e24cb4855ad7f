/** What a reader of INI, YAML, Jinja or a shell would act on, and the scheme of a hash. */
const SYNTAX = /(^\$\w{1,4}\$|^\{S?SHA\}|^[*&!|>%@`]|\\(?:u[0-9a-f]{4}|x[0-9a-f]{2}|.)|[\s'"#{}[\],:=$;])/

/**
 * What takes a secret's place: `xxxxxxx7`. It keeps the length, which the installer checks, and the marks that make
 * Ansible misread a password, so a mistake in a secret is still one. `serial` keeps different secrets different.
 */
export function standIn(secret: string, serial: number): string {
  const pieces = secret.split(SYNTAX)
  const length = pieces.reduce((sum, piece, index) => sum + (index % 2 === 0 ? piece.length : 0), 0)
  const padding = /^\d+$/.test(secret) ? '9' : 'x'
  const filling = [...(padding + String(serial).padStart(length, padding).slice(-length).slice(1))]
  return pieces.map((piece, index) => (index % 2 === 0 ? filling.splice(0, piece.length).join('') : piece)).join('')
}

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?=[^]{0,200}?[A-Za-z0-9+/]{40})[^]*?(?=-----END|$)/g
/** A line of a key, or the short last one. A letter after a backslash is a line's end, as JSON spells it. */
const KEY_LINE = /(?<!\\)(?:[A-Za-z0-9+/]{20,}|[A-Za-z0-9+/]{1,19}(?==*(?:\s|\\[rn])*$))/g

export const withoutPrivateKeys = (text: string): string =>
  text.replace(PRIVATE_KEY, (key) => key.replace(KEY_LINE, (line) => 'x'.repeat(line.length)))
