import { isUtf8 } from 'node:buffer'
import type { Json } from '../../../../simulator/recording'
import { Addresses } from './addresses'
import { HostNames } from './host-names'
import { entriesIn, type Text } from './texts'

const ENCODED = /(?<![\w+/])[A-Za-z0-9+/]{24,}={0,2}/g
const CERTIFICATE = /(?<=-----BEGIN CERTIFICATE[A-Z ]{0,10}-----)[\sA-Za-z0-9+/=]+/g

/** Gives the site's hosts, domains and networks other names, the same ones everywhere. */
export class Names {
  private readonly hostNames: HostNames
  private readonly addresses: Addresses

  constructor(
    private readonly hosts: readonly string[],
    data: readonly Json[],
    texts: readonly Text[],
  ) {
    // What a role only copies, such as a thousand sample templates, would make every word one of the playbooks'.
    const code = texts.filter(({ kind, name }) => kind === 'code' && !/\/files\/.*\/|\.md$/.test(name))
    const values = [...entriesIn([...data])].filter(([key]) => !/version|release|kernel|tag/i.test(key))
    this.hostNames = new HostNames(hosts, data, code.map(({ text }) => text).join('\n'))
    this.addresses = new Addresses([
      ...hosts,
      ...values.flatMap(([, value]) => (typeof value === 'string' ? value : [])),
    ])
  }

  /** What became of each host and network. It is for the user alone, and never goes into the bundle. */
  get key(): [before: string, after: string][] {
    const hosts = this.hosts.map((host): [string, string] => [host, this.inText(host)])
    return [...hosts.filter(([before, after]) => before !== after), ...this.addresses.replaced]
  }

  inCode(text: string): string {
    return this.hostNames.inText(this.addresses.inText(text, true))
  }

  inText(text: string): string {
    const plain = text.includes('-----BEGIN') ? text.replace(CERTIFICATE, (body) => this.inCertificate(body)) : text
    // Base64 is set aside, since its letters are no words.
    return plain
      .split(new RegExp(`(${ENCODED.source})`))
      .map((piece, index) => (index % 2 === 1 ? this.inEncoded(piece) : this.inPlain(piece)))
      .join('')
  }

  private inPlain(text: string): string {
    return this.hostNames.inText(this.addresses.inText(text, false))
  }

  /** A file that a task fetched is in base64. A long path looks like base64 too. */
  private inEncoded(encoded: string): string {
    const bytes = Buffer.from(encoded, 'base64')
    if (encoded.length % 4 === 0 && isUtf8(bytes)) return Buffer.from(this.inText(bytes.toString())).toString('base64')
    return /[a-z]{3}\/[a-z]{3}.*\/[a-z]{3}/.test(encoded) ? this.inPlain(encoded) : encoded
  }

  /** A new name is as long as the old one, so the certificate can still be read, though its signature is void. */
  private inCertificate(body: string): string {
    const der = this.hostNames.inText(Buffer.from(body, 'base64').toString('latin1'))
    const letters = [...Buffer.from(der, 'latin1').toString('base64')].reverse()
    return body.replace(/\S/g, () => letters.pop() ?? '')
  }
}
