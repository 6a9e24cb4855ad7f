import { randomInt } from 'node:crypto'
import type { Json } from '../../../../simulator/recording'
import { anyOf, entriesIn, structureOf } from './texts'

/** They say what a host is for or which cloud it is in, and the installer or the rules may know them. */
const GENERIC = `
  master node infra etcd compute worker app apps api int console bastion jump mirror registry storage nfs gluster proxy
  ldap dns web host server cluster local localhost localdomain internal svc novalocal amazonaws nip xip east west com
  org net gov edu tree site inventory recordings history jsonl json yml yaml txt log`.match(/\w+/g)!

const NAMES_A_HOST = /host|domain|fqdn|nodename|server|search|registr|proxy|names$|resolves/i
const DOTTED_NAME = /(?<![\w.{/-])(?:[\w-]+\.)+[A-Za-z]{2,}(?![\w.(/-])/g
const IN_ADDRESS = /(?<=:\/\/|@)(?:[\w-]+\.)+[A-Za-z]{2,}\b|(?<![\w./-])(?:[\w-]+\.)+[A-Za-z]{2,}(?=:\d|\/\w)/g
const FILE_NAME = /\.(?:crt|key|pem|cer|conf|cfg|json|ya?ml|sh|txt|service|repo|rpm|d|j2|py|sock|htpasswd)$/

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? []

/** The names, besides the hosts', that the site's data holds: of the API, the mirror, the directory server. */
function namesIn(data: readonly Json[]): string[] {
  const names = new Set<string>()
  for (const [key, value] of entriesIn([...data])) {
    if (typeof value !== 'string' || value.length > 2000) continue
    const literal = value.replace(/\{\{.*?\}\}/g, ' ')
    const found = [
      ...(literal.match(IN_ADDRESS) ?? []),
      ...((NAMES_A_HOST.test(key) && literal.match(DOTTED_NAME)) || []),
    ]
    for (const name of found) if (!FILE_NAME.test(name)) names.add(name.toLowerCase())
    if (/^ansible_(?:hostname|nodename|fqdn)$/.test(key)) names.add(literal.toLowerCase())
  }
  return [...names]
}

/** The end of a name that tells whose it is: `acme.com`, `acme.co.uk`. */
function domainOf(name: string): string | undefined {
  const labels = name.split('.')
  const tells = (label: string): boolean => wordsIn(label).some((word) => word.length > 2 && !GENERIC.includes(word))
  const from = labels.slice(0, -1).findLastIndex(tells)
  return from > 0 || (from === 0 && labels.length === 2) ? labels.slice(from).join('.') : undefined
}

/**
 * Replaces the words that names are made of, each by an invented one of its length and case. Digits and dashes stay,
 * so ranges and short names still fit, and a name that was too long or in capitals still is.
 */
export class HostNames {
  private readonly invented = new Map<string, string>()
  private readonly pattern: RegExp

  /** @param code the playbooks. A word that they use means something else too, and changes only within a domain. */
  constructor(hosts: readonly string[], data: readonly Json[], code: string) {
    const others = namesIn(data)
    const own = hosts.map((host) => host.toLowerCase()).filter((host) => !host.includes(':'))
    const domainsOf = (names: readonly string[]): string[] => [
      ...new Set(names.flatMap((name) => domainOf(name) ?? [])),
    ]
    const lowered = code.toLowerCase()
    // redhat.com and docker.io are the installer's, and tell nothing.
    const domains = [...domainsOf(own), ...domainsOf(others).filter((domain) => !lowered.includes(domain))]
    const names = [...own, ...others.filter((name) => !domainOf(name) || domains.includes(domainOf(name)!))]
    const numbered = names.flatMap((name) => /^[\w-]*\d[\w-]*/.exec(name) ?? [])
    const mentions = new RegExp(
      String.raw`\b(?:${anyOf([...names.filter((name) => name.includes('.')), ...domains, ...numbered])})\b`,
      'g',
    )
    const ownKeys = structureOf(data)
      .map((key) => key.toLowerCase())
      .filter((key) => !own.includes(key))
    const taken = new Set([...GENERIC, ...wordsIn([lowered, ...ownKeys].join('\n').replace(mentions, ' '))])
    const words = names
      .flatMap((name) => wordsIn(name.replace(/\.[a-z]+$/, '')))
      .filter((word) => word.length > 2 && !taken.has(word))
    for (const word of [...words, ...domains.flatMap((domain) => wordsIn(domain.replace(/\..*/, '')))]) {
      if (!this.invented.has(word)) this.invented.set(word, invent(word.length, taken))
    }
    const telling = anyOf([...new Set(domains), ...new Set(words)])
    this.pattern = new RegExp(String.raw`(?:(?<![a-z])|(?<=\\[nrt]))(?:${telling})(?![a-z])`, 'gi')
  }

  inText(text: string): string {
    return text.replace(this.pattern, (found) => found.replace(/^[^.]+/, (label) => this.inLabel(label)))
  }

  private inLabel(label: string): string {
    return label.replace(/[a-z]+/gi, (word) =>
      [...(this.invented.get(word.toLowerCase()) ?? word)]
        .map((letter, at) => (word[at]! < 'a' ? letter.toUpperCase() : letter))
        .join(''),
    )
  }
}

/** One that can be read out over the phone, and is not in `taken`, which it joins. */
function invent(length: number, taken: Set<string>): string {
  const letter = (_: unknown, at: number): string =>
    (at % 2 === 0 ? 'bdfgklmprstvz'[randomInt(13)] : 'aeiou'[randomInt(5)])!
  for (let tries = 0; ; tries++) {
    const word = Array.from({ length: length + Math.floor(tries / 1000) }, letter).join('')
    if (!taken.has(word) && taken.add(word)) return word
  }
}
