import { randomBytes, randomInt } from 'node:crypto'
import { isIPv4, isIPv6 } from 'node:net'

/** Networks that mean something of their own: the private ones, the special ones, and the installer's defaults. */
const LANDMARKS = '0/8 10/8 10.128/14 100.64/10 127/8 169.254/16 172.16/12 172.17/16 172.30/16 192.168/16 224/3'.split(
  ' ',
)
const UNCHANGED = /^(?:0|127|169\.254|22[4-9]|2[3-5]\d|10\.128\.0|172\.(?:17|30)\.0)\./

/** Three numbers, then the last or a range of them, then any prefix length. Clouds spell one with dashes, in a name. */
const IPV4 =
  /(?<![\w-]|\d\.)(\d{1,3}\.\d{1,3}\.\d{1,3})\.(?=\d{0,2}\[|\d{1,3}(?!\w|\.\d)(?:\/(\d\d?)\b)?)|(?<=\b(?:ip|ec2|host)-)(\d{1,3}-\d{1,3}-\d{1,3})-(?=[\d[])/g
const COLON_HEX = /(?<![\w:.])[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}(?![\w:.])/gi
const MAC = /^[0-9a-f]{2}(?::[0-9a-f]{2}){5}$/i

const bitsOf = (dotted: string): string =>
  dotted.replace(/(\d+)\.?/g, (_, octet) => Number(octet).toString(2).padStart(8, '0'))

const dotted = (bits: string): string => bits.replace(/.{8}/g, (octet) => `.${parseInt(octet, 2)}`).slice(1)

/**
 * Addresses that shared a prefix still share one as long, and the last number stays. So what overlapped still does,
 * and a range of hosts is still a range.
 */
export class Addresses {
  readonly replaced = new Map<string, string>()
  /** Whether the bit after each prefix is turned over. */
  private readonly flips = new Map<string, boolean>()
  private readonly groups = new Map<string, string>()
  private readonly known: ReadonlySet<string>

  /** @param known the site's own. Any other text that begins with one digit is taken for a version, like 2.4.3.0. */
  constructor(known: readonly string[]) {
    this.known = new Set(known.filter(isIPv4).map((address) => address.replace(/\.\d+$/, '')))
    for (const [network = '', length] of LANDMARKS.map((landmark) => landmark.split('/'))) {
      for (let at = 0; at < Number(length); at++) this.flips.set(bitsOf(network).slice(0, at), false)
    }
  }

  /** With `onlySeen`, for code, just the networks that have been replaced elsewhere. */
  inText(text: string, onlySeen: boolean): string {
    const withoutIpv4 = text.replace(IPV4, (whole, spelled?: string, length?: string, dashed?: string) => {
      const network = spelled ?? dashed!.replaceAll('-', '.')
      const isAddress = isIPv4(`${network}.0`) && (!/^\d\./.test(network) || this.known.has(network))
      if (!isAddress || UNCHANGED.test(`${network}.`) || (onlySeen && !this.replaced.has(`${network}.*`))) return whole
      const replaced = `${this.network(network, Number(length ?? 24))}.`
      return dashed ? replaced.replaceAll('.', '-') : replaced
    })
    return onlySeen ? withoutIpv4 : withoutIpv4.replace(COLON_HEX, (found) => this.inHex(found))
  }

  private network(network: string, length: number): string {
    const bits = bitsOf(network)
    let isFirstFree = true
    const turned = [...bits].map((bit, at) => {
      const prefix = bits.slice(0, at)
      // The first bit that may be turned always is, so that no network stays as it was.
      if (!this.flips.has(prefix)) this.flips.set(prefix, isFirstFree || randomInt(2) === 1)
      isFirstFree &&= !this.flips.get(prefix)
      return this.flips.get(prefix) ? String(1 - Number(bit)) : bit
    })
    // The address of a network still ends in zeros.
    const kept = bits.includes('1', length) ? 24 : length
    const replaced = dotted(turned.slice(0, kept).join('').padEnd(24, '0'))
    if (kept >= 24 || !this.replaced.has(`${network}.*`)) this.replaced.set(`${network}.*`, `${replaced}.*`)
    return replaced
  }

  /** IPv6, and hardware addresses. The first group tells the kind, and stays. */
  private inHex(address: string): string {
    if (!MAC.test(address) && !isIPv6(address)) return address
    return address.replace(/(?<=:)[0-9a-f]{2,}/gi, (group) => {
      if (/^0+$/.test(group)) return group
      if (!this.groups.has(group)) this.groups.set(group, randomBytes(2).toString('hex').slice(-group.length))
      return this.groups.get(group)!
    })
  }
}
