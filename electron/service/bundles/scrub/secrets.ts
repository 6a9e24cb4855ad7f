import { escapeRegex, isSecretName } from '../../../../simulator/base/secrets'
import { Vault } from '../../../../simulator/yaml/vault'
import { secretsInCode, secretsInTexts } from './find-secrets'
import { standIn, withoutPrivateKeys } from './stand-ins'
import type { Kind, Text } from './texts'
import { withoutVaults } from './vaults'

const KEY_STORE = /\.(?:p12|pfx|jks|keystore|keytab|kdbx)$/
const WORDS_OR_NUMBER = /^(?:[A-Za-z_./ -]+|\d+)$/
const TEMPLATED = /([\w.-]+)["']?\s*[=:].*?\{\{\s*(\w+)/g

const anyOf = (texts: Iterable<string>): string =>
  [...texts]
    .sort((a, b) => b.length - a.length)
    .map(escapeRegex)
    .join('|') || '(?!)'

/** A whole value, but not a key's own name and not a user's. */
const asValue = (words: Iterable<string>): RegExp =>
  new RegExp(
    String.raw`(?<=[=:[,\s'"])(?<!(?:user|name)\w{0,8}['"]?\s?[=:]\s?['"]?)(?:${anyOf(words)})(?![\w.-]|['"]?(?:=|:[\s'"]))`,
    'gi',
  )

/**
 * Puts a stand-in in each secret's place. Most are replaced wherever they appear. But people choose `redhat` and
 * `root`, which also mean something else, so a secret like that is replaced only where it stands as one.
 */
export class Secrets {
  readonly distinctive = new Set<string>()
  private readonly common = new Set<string>()
  private readonly standIns = new Map<string, string>()
  private readonly prepared = new Map<string, string>()
  /** The variables that a secret is made from, as in `password: "{{ other }}"`. */
  private readonly sources = new Set<string>()
  private readonly anywhere: RegExp
  private readonly inPlace: RegExp

  constructor(texts: readonly Text[], hosts: readonly string[], vaultPasswords?: readonly string[]) {
    const [vault, vaulted] = [new Vault(vaultPasswords), [...(vaultPasswords ?? [])]]
    const hide = (secret: string): string => (vaulted.push(secret), this.standInFor(secret))
    const ready = texts.map(({ name, kind, text }) => {
      // Nothing can be known of what is not text, such as an archive of certificates.
      const isOpaque = KEY_STORE.test(name) || (kind !== 'code' && text.includes('\0'))
      this.prepared.set(name, isOpaque ? '' : withoutVaults(name, withoutPrivateKeys(text), vault, hide))
      return { name, kind, text: this.prepared.get(name)! }
    })
    const ofKind = (wanted: Kind): Text[] => ready.filter(({ kind }) => kind === wanted)
    const code = [...ofKind('code').map(({ text }) => text), ...hosts].join('\n')
    const timesInCode = (text: string): number => code.split(text).length - 1
    const issued = new Set(this.standIns.values())
    const sort = (found: Iterable<string>, isCommon: (secret: string) => boolean): void => {
      for (const secret of new Set(found)) {
        if (issued.has(secret) || this.distinctive.has(secret)) continue
        ;(secret.length < 6 || isCommon(secret) ? this.common : this.distinctive).add(secret)
      }
    }
    sort(
      [...vaulted, ...secretsInTexts(ofKind('settings'), vaulted)],
      (secret) =>
        hosts.some((host) => host.includes(secret)) || (WORDS_OR_NUMBER.test(secret) && code.includes(secret)),
    )
    sort(secretsInTexts(ofKind('other'), []), (secret) => code.includes(secret))
    const inCode = ofKind('code').flatMap(secretsInCode)
    sort(
      inCode,
      (secret) =>
        WORDS_OR_NUMBER.test(secret) && timesInCode(secret) > inCode.filter((other) => other === secret).length,
    )
    for (const { text } of ofKind('settings')) {
      for (const [, name = '', source = ''] of text.matchAll(TEMPLATED))
        if (isSecretName(name)) this.sources.add(source)
    }
    this.anywhere = new RegExp(anyOf(this.distinctive), 'g')
    this.inPlace = asValue(this.common)
  }

  /** How many have been replaced so far. */
  get count(): number {
    return this.standIns.size
  }

  inText(text: string): string {
    return text.replace(this.anywhere, (secret) => this.standInFor(secret))
  }

  inFile({ name, kind }: Text): string {
    const text = this.inText(this.prepared.get(name) ?? '')
    return kind === 'code' ? text : this.withoutCommon(name, text)
  }

  private standInFor(secret: string): string {
    if (!this.standIns.has(secret)) this.standIns.set(secret, standIn(secret, this.standIns.size + 1))
    return this.standIns.get(secret)!
  }

  /** On each line that names a secret, and on those that are indented below it. */
  private withoutCommon(file: string, text: string): string {
    const namesASecret = (line: string): boolean =>
      /:\/\/\S+@|\blogin\b.* -p/.test(line) ||
      (line.match(/[\w-]{2,80}/g) ?? []).some((word) => isSecretName(word) || this.sources.has(word))
    let openedAt = namesASecret(file.replace(/.*\//, '')) ? -1 : Infinity
    const lines = text.split('\n').map((line) => {
      const indent = line.replace(/^(\s*)-/, '$1 ').search(/\S|$/)
      if (indent <= openedAt) openedAt = namesASecret(line) ? indent : Infinity
      if (openedAt === Infinity) return line
      const lead = openedAt < 0 ? ' ' : ''
      const hide = (word: string): string => (this.common.has(word) ? this.standInFor(word) : word)
      return (lead + line).replace(this.inPlace, hide).slice(lead.length)
    })
    return lines.join('\n')
  }
}
