import ipaddr from 'ipaddr.js'

type Version = 4 | 6

const WIDTHS = { 4: 32, 6: 128 }

/** An address with a prefix length, as netaddr's IPNetwork. */
export class Network {
  readonly size: bigint
  readonly first: bigint
  readonly last: bigint

  constructor(
    readonly version: Version,
    readonly ip: bigint,
    readonly prefix: number = WIDTHS[version],
  ) {
    this.size = 1n << BigInt(this.width - prefix)
    this.first = ip - (ip % this.size)
    this.last = this.first + this.size - 1n
  }

  /** From an address or a number, perhaps with a prefix length or a netmask. */
  static parse(text: string, preferred: Version = 4): Network | undefined {
    const [written = '', mask, extra] = text.split('/')
    const address = parseAddress(written, preferred)
    if (!address || mask === undefined) return address
    const bits = /^\d+$/.test(mask)
      ? undefined
      : parseAddress(mask, preferred)?.ip.toString(2).padStart(address.width, '0')
    const prefix =
      bits === undefined ? Number(mask || NaN) : (/^(1*)0*$/.exec(bits) ?? /^(0*)1*$/.exec(bits))?.[1]?.length
    return extra === undefined &&
      prefix !== undefined &&
      Number.isInteger(prefix) &&
      prefix >= 0 &&
      prefix <= address.width
      ? new Network(address.version, address.ip, prefix)
      : undefined
  }

  get width(): number {
    return WIDTHS[this.version]
  }

  get netmask(): bigint {
    return (1n << BigInt(this.width)) - this.size
  }

  /** The first and the last address that a host may have. */
  get usable(): [bigint, bigint] {
    return this.size > 2n ? [this.first + 1n, this.last - 1n] : [this.first, this.last]
  }

  /** The network of this length around the address. */
  subnet(prefix = this.prefix, ip = this.ip): Network {
    return new Network(this.version, new Network(this.version, ip, prefix).first, prefix)
  }

  contains(other: Network): boolean {
    return this.version === other.version && this.first <= other.first && other.last <= this.last
  }

  /** Counts from the end where the index is negative. */
  nth(index: bigint): bigint | undefined {
    return index >= this.size || index < -this.size
      ? undefined
      : index < 0n
        ? this.last + 1n + index
        : this.first + index
  }

  bytes(ip = this.ip): number[] {
    return [
      ...Buffer.from(
        BigInt.asUintN(this.width, ip)
          .toString(16)
          .padStart(this.width / 4, '0'),
        'hex',
      ),
    ]
  }

  address(ip = this.ip): string {
    const address = ipaddr.fromByteArray(this.bytes(ip))
    if (!(address instanceof ipaddr.IPv6)) return address.toString()
    return address.isIPv4MappedAddress() ? `::ffff:${address.toIPv4Address()}` : address.toRFC5952String()
  }

  cidr(ip = this.ip): string {
    return `${this.address(ip)}/${this.prefix}`
  }
}

function parseAddress(text: string, preferred: Version): Network | undefined {
  if (/^\d{1,39}$/.test(text)) {
    const number = BigInt(text)
    return number >> 128n ? undefined : new Network(number >> 32n ? 6 : preferred, number)
  }
  // netaddr fills out a short address such as 10.1 with zeros.
  const full = /^\d+(\.\d+){1,2}$/.test(text) ? `${text}.0.0`.split('.', 4).join('.') : text
  if (!ipaddr.IPv4.isValidFourPartDecimal(full) && (full.includes('%') || !ipaddr.IPv6.isValid(full))) return undefined
  const bytes = Buffer.from(ipaddr.parse(full).toByteArray())
  return new Network(bytes.length === 4 ? 4 : 6, BigInt(`0x${bytes.toString('hex')}`))
}
