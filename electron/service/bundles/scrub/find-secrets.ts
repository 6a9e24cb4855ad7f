import { basename } from '../../../../simulator/base/paths'
import { canBeSecret, isSecretName, MASK, Masker } from '../../../../simulator/base/secrets'
import { SECRET_FILE, secretsIn } from '../../../../simulator/recording/redact'
import { settingsIn } from './settings-in'
import type { Text } from './texts'

/** Playbooks call many things a secret, most of them names. Only a literal under one of these is taken for one. */
const IN_CODE =
  /\b([\w.-]{0,80}(?:password|passwd|passphrase|_pass|token|(?:access|api|secret)_?key|[\w.-]secret))["']?(?::[ \t]+|=)["']?([^\s"'{}$%<[(][^\s"'{}]*)(?=["']?(?:\s|$))/gi
const IN_ADDRESS = /:\/\/[^\s/:@{}]+:([^\s/@{}$%]+)@/g

/** A marker of YAML, a template, or what is hidden already. */
const NO_LITERAL = /^[|>][-+\d]*$|^!|^[*&][\w-]+$|\{[{%]|^[\d\W]*$(?<!^\d{4,})|-----BEGIN|^\$ANSIBLE_VAULT/

const isSecretFile = (name: string): boolean =>
  SECRET_FILE.test(name) || /htpasswd[^.]*$|^\.?vault[-_.]?pass\w*(?:\.txt)?$/.test(basename(name))

/** The parts of a line that the masker hides. */
function maskedIn(line: string, masker: Masker): string[] {
  const [first = '', ...pieces] = masker.text(line).split(MASK)
  let at = first.length
  return pieces.map((piece, index) => {
    const end = index === pieces.length - 1 ? line.length - piece.length : line.indexOf(piece, at + 1)
    const hidden = line.slice(at, end)
    at = end + piece.length
    // The masker takes all that follows a name, since it never has to be read again.
    return hidden.replace(/\s+#.*|[\s,}\]]+$/g, '')
  })
}

/** As the file has it: YAML doubles a quote, JSON escapes it, and either may fold a long text. */
function asWritten(secret: string, text: string): string[] {
  const forms = [secret, secret.replaceAll("'", "''"), JSON.stringify(secret).slice(1, -1)]
  const found = forms.filter((form) => text.includes(form))
  return found.length > 0
    ? [secret, ...found]
    : secret.split(/[\s\\'"]+|\P{ASCII}/u).filter((word) => text.includes(word))
}

const literals = (found: readonly string[]): string[] =>
  found.map((text) => text.trim()).filter((text) => canBeSecret(text) && !NO_LITERAL.test(text))

/** One for each place where a playbook or a role holds a password. */
export function secretsInCode({ name, text }: Text): string[] {
  if (isSecretFile(name)) return secretsInFile(text)
  if (!/\.ya?ml$/.test(name) || name.includes('/examples/')) return []
  const named = [...text.matchAll(IN_CODE)].flatMap(([, key = '', value = '']) => (isSecretName(key) ? value : []))
  return literals([...named, ...[...text.matchAll(IN_ADDRESS)].map(([, password = '']) => password)])
}

/** A password alone, or one for each user. A file of longer lines only has a name like that. */
function secretsInFile(text: string): string[] {
  const lines = text.split('\n').filter((line) => /^[^#\r]/.test(line))
  if (text.includes('-----BEGIN') || (lines.length > 1 && lines.some((line) => /\s\S/.test(line)))) return []
  return literals(lines.map((line) => line.replace(/^[\w.@-]+:(?=\S)/, '')))
}

/** The secrets in files of settings and of prose: by the name that they stand under, or by their form. */
export function secretsInTexts(texts: readonly Text[], known: Iterable<string>): string[] {
  const all = texts.map(({ text }) => text).join('\n')
  const named = literals(secretsIn(texts.flatMap(({ name, text }) => settingsIn(name, text))))
  const masker = new Masker([...known, ...named].filter((secret) => secret.length >= 6))
  // Out of its comment, a line of YAML is one again.
  const lines = [...new Set(all.split('\n'))].map((line) => line.replace(/^\s*[#;]+/, '').replaceAll(MASK, ''))
  return [
    ...named.flatMap((secret) => asWritten(secret, all)),
    ...texts.flatMap(({ name, text }) => (isSecretFile(name) ? secretsInFile(text) : [])),
    ...literals(lines.flatMap((line) => maskedIn(line, masker))),
  ]
}
