/**
 * What counts as a secret. recorder/phasecast_recorder.py must stand alone, so it holds the same rules in Python:
 * change both, and tests/recording/secrets.test.ts shows whether they agree.
 */

import { anySecret } from './secret-patterns'

export const MASK = '********'

const SECRET_WORD =
  /pas+w[or]{0,2}d|passphrase|secret|credential|token(?!i[sz])|(?:^|_)(?:pass|pwd|pw|(?:bind|root)pw|(?:key|store)pass|creds|authorization|cookie)(?:_|$)|(?:^|_)auth$|_ak$|(?:access|account|activation|api|encryption|license|private)_?key|._key(?:_data|_content)?$/
/** Ends a name that tells about a secret and does not hold one: `secretName`, `htpasswd_file`. */
const ABOUT_A_SECRET =
  /(?:^|_)(?:file|files|filename|keyfile|path|paths|dir|name|names|namespace|url|uri|image|kind|type|mode|method|state|user|username|host|seconds|timeout|length|enabled|version|config|ref|provider|providers|regex|prompt)$|(?:public|pub|host|gpg|label|selector|topology|sort)_key$|^(?:update|use|enable|generate|has|is|no|ask)_|^(?:old)?pwd$/
const NO_SECRET_VALUE =
  /^(?:|true|false|yes|no|none|null|\*+|VALUE_SPECIFIED_IN_NO_LOG_PARAMETER|(?:~|\/(?:etc|home|mnt|opt|root|srv|tmp|usr|var))\/[\w./-]*)$/i

/** How programs take a password on their command lines, other than under a long option. */
const BEFORE_A_PASSWORD = [
  /\blogin\b[^\n]{0,200}? -p[ =]?/,
  /\bcurl\b[^\n]{0,200}? (?:-u|--user) ?[^\s:]{1,200}:/,
  /\bsshpass -p ?/,
  /\bmysql\w{0,5} (?:[^\n]{0,200}? )?-p/,
  /\bldap[a-z]{3,6} (?:[^\n]{0,200}? )?-w ?/,
  /\bhtpasswd (?:-\w{1,9} )?-\w{0,9}b\w{0,9} (?:-\w{1,9} )?\S{1,200} \S{1,200} /,
  / -(?:src|dest)?(?:store|key)pass /,
  / -pass(?:in|out|word)? pass:/,
].map(({ source }) => source)
/** Secrets that show by their form. The first group stays, and the rest is masked. */
const SHAPES = [
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:[^-]|-(?!----))+/g,
  /()(?:\$(?:apr1|2[abxy]?|[156y])\$[\w./$=]{8,}|\{S?SHA\}[\w+/=]{20,})/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(\$ANSIBLE_VAULT;[\w.;]{1,80}\s)[\s0-9a-f]{32,}/g,
  // After a colon, digits and a slash are a port and a path.
  /(:\/\/[^\s/:@]{1,200}:)(?!\d*\/)(?:[^\s/]{1,200}|[^\s"',]{1,200}?)(?=@)/g,
  /(https?:\/\/)[\w-]{20,200}(?=@)/g,
  /((?<![^\s"'=])[\w.\\-]{1,100}:)[^\s/"']{1,200}(?=@[\w.-]{1,200}:\d{2,5}(?!\w))/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
  /(\bBearer |\bAuthorization: \w{1,20} |\bX-[\w-]{0,40}(?:Token|Key): )[\w.~+/=-]{8,}/g,
  /(<[\w-]{0,40}[Pp]assword>)[^<\n]{1,200}(?=<\/)/g,
  /(\becho ["']?[\w.-]{1,60}:)[^\s"']{1,200}(?=["']? ?\| ?(?:sudo )?chpasswd)/g,
  new RegExp(String.raw`(${BEFORE_A_PASSWORD.join('|')})(?:"[^"\n]*"|'[^'\n]*'|\S+)`, 'g'),
]
/** The name before a value: `--token x`, `password=x`, `"password": "x"`, or a line of YAML. Prose is left alone. */
const NAMED =
  /(?<![\w-])--([\w-]{2,60}) +(?!-)|(?<![\w.-])([\w.-]{2,60}) ?= ?|["'‘“]([\w.-]{2,60})["'’”] ?: ?u?|^[ -]{0,40}([\w.-]{2,60}): +/
/** Between quotes, which may be curly or never closed, or else one word. */
const VALUE =
  /"((?:[^"\\\n]|\\.){0,4000})|'((?:[^'\\\n]|\\.){0,4000})|[‘“]([^’”\n]{0,4000})|([^\s"'{[<][^\s"']{0,4000})/
const ASSIGNMENT = new RegExp(`(?:${NAMED.source})(?=${VALUE.source})`, 'gm')
const WHOLE_LINE = /^[!-~]{8,}$/gm
const BASE64 = /[A-Za-z0-9+/]{12,}={0,2}/g
/** As the `base64` program prints it. */
const WRAPPED_BASE64 = /(?:[A-Za-z0-9+/]{76}\n)+(?:(?:[A-Za-z0-9+/=]{4})+$)?/gm
/** Text without any of these holds nothing that the rules above would find. */
const HINT = /pas[sw]|secret|cred|token|key|_ak|pw|auth|cookie|login|curl|bearer|mysql|ldap|slack|eyJ|[$@]|SHA\}/i

const words = (name: string): string =>
  name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')

/** Whether a variable, key or option of this name holds a secret: `oreg_auth_password`, `bindPassword`. */
export function isSecretName(name: string): boolean {
  if (!HINT.test(name)) return false
  const spelled = words(name)
  return SECRET_WORD.test(spelled) && !ABOUT_A_SECRET.test(spelled)
}

/** Whether an entry of this name is harmless even inside a secret, as the `name` of a pull secret is. */
export const isAboutASecret = (name: string): boolean => ABOUT_A_SECRET.test(words(name))

/** False for what may stand under a secret's name and is none: a switch, the path of a key, a mask. */
export const canBeSecret = (value: string): boolean => !NO_SECRET_VALUE.test(value)

/** Each secret that a text gives under its name, and where it starts. */
export function* assignedSecrets(text: string): Generator<{ start: number; value: string }> {
  if (!HINT.test(text)) return
  let done = 0
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [lead, option, assigned, quoted, key, double, single, curly, word] = match
    if (match.index < done || !isSecretName(option ?? assigned ?? quoted ?? key ?? '')) continue
    const start = match.index + lead.length + (word === undefined ? 1 : 0)
    // A plain YAML value runs to the end of its line.
    const value = double ?? single ?? curly ?? (key ? text.slice(start).split('\n', 1)[0] : word) ?? ''
    if (!canBeSecret(value) || value.startsWith('{{')) continue
    yield { start, value }
    done = start + value.length
  }
}

function maskAssignments(text: string): string {
  let masked = ''
  let done = 0
  for (const { start, value } of assignedSecrets(text)) {
    masked += text.slice(done, start) + MASK
    done = start + value.length
  }
  return masked + text.slice(done)
}

/** To Ansible, `x_password=abc` on a line of its own under `[nodes]` is a host, whose name would then show everywhere. */
export const maskMisplaced = (name: string): string =>
  name.includes('=') && isSecretName(name.split('=', 1)[0] ?? '') ? name.replace(/=.*/s, `=${MASK}`) : name

/** Masks the secrets that it was given, and those that show by their form or by the name in front of them. */
export class Masker {
  /** The secrets that Ansible may hold as numbers. A shorter one could as well be a port or a count. */
  readonly numbers = new Set<number>()
  private readonly secrets = new Set<string>()
  private known: RegExp | undefined

  constructor(secrets: Iterable<string> = []) {
    for (const secret of secrets) this.add(secret)
  }

  add(secret: string): void {
    const trimmed = secret.trim()
    if (!canBeSecret(trimmed) || this.secrets.has(trimmed)) return
    this.secrets.add(trimmed)
    if (/^[1-9]\d{5,14}$/.test(trimmed)) this.numbers.add(Number(trimmed))
    this.known = undefined
    // A loop may go through the lines of a key or of a list of users.
    for (const line of trimmed.match(WHOLE_LINE) ?? []) this.add(line)
  }

  text(text: string): string {
    if (this.secrets.has(text)) return MASK
    const mask = (encoded: string): string => (this.hidesASecret(encoded.replaceAll('\n', '')) ? MASK : encoded)
    const masked = this.plainText(text)
    return (masked.includes('\n') ? masked.replace(WRAPPED_BASE64, mask) : masked).replace(BASE64, mask)
  }

  private hidesASecret(encoded: string): boolean {
    if (encoded.length % 4 !== 0) return false
    const decoded = Buffer.from(encoded, 'base64').toString()
    return !decoded.includes('\uFFFD') && (this.secrets.has(decoded) || this.text(decoded) !== decoded)
  }

  private plainText(text: string): string {
    const masked = this.secrets.size > 0 ? text.replace((this.known ??= anySecret(this.secrets)), MASK) : text
    if (!HINT.test(masked)) return masked
    return maskAssignments(SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${MASK}`), masked))
  }
}
