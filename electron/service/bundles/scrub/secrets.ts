import { isSecretName, Masker } from '../../../../simulator/base/secrets'
import { Vault } from '../../../../simulator/yaml/vault'
import { secretsInCode, secretsInTexts } from './find-secrets'
import { standIn, withoutPrivateKeys } from './stand-ins'
import { anyOf, type Kind, type Text } from './texts'
import { withoutVaults } from './vaults'

const KEY_STORE = /\.(?:p12|pfx|jks|keystore|keytab|kdbx)$/
const WORDS_OR_NUMBER = /^(?:[A-Za-z_./ -]+|\d+)$/
const TEMPLATED = /([\w.-]+)["']?\s*[=:].*?\{\{\s*(\w+)/g

/** A whole value, but not a key's own name and not a user's. */
const asValue = (words: Iterable<string>): RegExp =>
  new RegExp(
    String.raw`(?<=[=:[,\s'"])(?<!(?:[Uu]ser|[Nn]ame)\w{0,8}['"]?\s?[=:]\s?['"]?)(?:${anyOf(words)})(?![\w.-]|['"]?(?:=|:[\s'"]))`,
    'g',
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

  /** @param structure the words that the site's data is built of */
  constructor(
    texts: readonly Text[],
    hosts: readonly string[],
    structure: readonly string[],
    vaultPasswords: readonly string[] = [],
  ) {
    const vault = new Vault(vaultPasswords)
    for (const text of texts) this.prepared.set(text.name, this.withoutKeys(text, vault))
    const ofKind = (wanted: Kind): Text[] =>
      texts.filter(({ kind }) => kind === wanted).map((file) => ({ ...file, text: this.prepared.get(file.name)! }))
    const [code, settings] = [ofKind('code'), ofKind('settings')]
    const vocabulary = [...code.map(({ text }) => text), ...structure].join('\n')
    const isAWord = (secret: string, besides = 0): boolean =>
      WORDS_OR_NUMBER.test(secret) && vocabulary.split(secret, besides + 2).length > besides + 1

    const vaulted = [...vaultPasswords, ...this.standIns.keys()]
    this.add(
      [...vaulted, ...secretsInTexts(settings, vaulted)],
      (secret) => isAWord(secret) || hosts.some((host) => host.includes(secret)),
    )
    this.add(secretsInTexts(ofKind('other'), []), (secret) => vocabulary.includes(secret))
    const inCode = code.flatMap(secretsInCode)
    this.add(inCode, (secret) => isAWord(secret, inCode.filter((other) => other === secret).length))
    for (const [, name = '', source = ''] of settings.flatMap(({ text }) => [...text.matchAll(TEMPLATED)])) {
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

  private withoutKeys({ name, kind, text }: Text, vault: Vault): string {
    // Nothing can be known of what is not text, such as an archive of certificates.
    if (KEY_STORE.test(name) || (kind !== 'code' && text.includes('\0'))) return ''
    return withoutVaults(name, withoutPrivateKeys(text), vault, (secret) => this.standInFor(secret))
  }

  private add(found: readonly string[], isCommon: (secret: string) => boolean): void {
    const issued = new Set(this.standIns.values())
    for (const secret of new Set(found)) {
      if (issued.has(secret) || this.common.has(secret) || this.distinctive.has(secret)) continue
      if (secret.length < 6 || isCommon(secret)) this.common.add(secret)
      else this.distinctive.add(secret)
    }
  }

  private standInFor(secret: string): string {
    if (!this.standIns.has(secret)) this.standIns.set(secret, standIn(secret, this.standIns.size + 1))
    return this.standIns.get(secret)!
  }

  /** On each line that names a secret, and on those that are indented below it. */
  private withoutCommon(file: string, text: string): string {
    const byForm = new Masker()
    const namesASecret = (line: string): boolean =>
      byForm.text(line) !== line ||
      (line.match(/[\w-]{2,80}/g) ?? []).some((word) => isSecretName(word) || this.sources.has(word))
    let openedAt = namesASecret(file.replace(/.*\//, '')) ? -1 : Infinity
    const lines = text.split('\n').map((line) => {
      const indent = line.replace(/^(\s*)-/, '$1 ').search(/\S|$/)
      if (indent <= openedAt) openedAt = namesASecret(line) ? indent : Infinity
      if (openedAt === Infinity) return line
      // In a file of passwords, a value may begin its line.
      const lead = openedAt < 0 ? ' ' : ''
      return (lead + line).replace(this.inPlace, (word) => this.standInFor(word)).slice(lead.length)
    })
    return lines.join('\n')
  }
}
