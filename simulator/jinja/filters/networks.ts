import { truth } from '../../values/compare'
import { iterate } from '../../values/containers'
import { str } from '../../values/repr'
import type { Value } from '../../values/value'
import { asInteger, asText, filterError, own, takes, type Callable, type Table } from '../signature'
import { Network } from './ip-network'
import { networkOf, usableAt } from './ipaddr'

function required(value: Value): Network {
  const network = networkOf(value)
  if (!network) throw filterError(`You must pass a valid IP address; ${str(value)} is invalid`)
  return network
}

const wholeNumber = (value: Value): bigint | undefined => (/^-?\d+$/.test(str(value)) ? BigInt(str(value)) : undefined)

const ipsubnet = takes('query? index?', (value, [query = '', index = 'x']) => {
  const network = networkOf(value)
  if (!network || !truth(query)) return network?.cidr() ?? false
  const [length, position] = [wholeNumber(query), wholeNumber(index)]
  if (length === undefined) {
    const outer = required(query)
    if (!outer.contains(network))
      throw filterError(`${network.cidr(network.first)} is not in the subnet ${outer.cidr(outer.first)}`)
    return String((network.first - outer.first) / network.size + 1n)
  }
  const prefix = Number(length)
  if (prefix < 0 || prefix > network.width) return false
  // A single address gives the networks around it, and a network those inside it.
  const around = network.size === 1n
  const count = around
    ? BigInt(network.width - prefix)
    : prefix < network.prefix
      ? 0n
      : 1n << BigInt(prefix - network.prefix)
  if (position === undefined && !around) return String(count)
  const at = position === undefined ? 0n : position < 0n ? count + position : position
  if (at < 0n || at >= count) return false
  return (
    around ? network.subnet(prefix + Number(at)) : network.subnet(prefix, network.first + (at * network.size) / count)
  ).cidr()
})

function mergeNetworks(networks: readonly Network[]): Network[] {
  const merged: Network[] = []
  const inOrder = [...networks].sort(
    (a, b) => a.version - b.version || Number(a.first - b.first) || a.prefix - b.prefix,
  )
  for (let network of inOrder) {
    if (merged.at(-1)?.contains(network)) continue
    for (
      let last;
      (last = merged.at(-1)) && last.prefix === network.prefix && network.subnet(network.prefix - 1).contains(last);
      merged.pop()
    )
      network = network.subnet(network.prefix - 1)
    merged.push(network.subnet())
  }
  return merged
}

const cidrMerge = takes('action?', (value, [action = 'merge']) => {
  const networks = iterate(value).map(required)
  if (action === 'merge') return mergeNetworks(networks).map((network) => network.cidr())
  if (action !== 'span') throw filterError(`cidr_merge: invalid action '${str(action)}'`)
  let [span] = networks
  for (const network of networks)
    while (span && span.prefix > 0 && !span.contains(network)) span = span.subnet(span.prefix - 1)
  return span?.cidr() ?? null
})

const stepping = (direction: bigint): Callable =>
  takes('offset', (value, [offset]) => {
    const network = networkOf(value)
    return network ? usableAt(network, network.ip + direction * BigInt(asInteger(offset))) : false
  })

/** The twelve hexadecimal digits of a MAC address. */
function macDigits(value: Value): string | undefined {
  const groups = str(value).toLowerCase().split(/[-:.]/)
  const digits = groups.map((group) => (groups.length > 2 ? group.padStart(12 / groups.length, '0') : group)).join('')
  return /^[\da-f]{12}$/.test(digits) && [1, 2, 3, 6].includes(groups.length) ? digits : undefined
}

const grouped = (digits: string, size: number, separator: string): string =>
  digits.replace(new RegExp(`.{${size}}(?!$)`, 'g'), `$&${separator}`)

const MAC_FORMATS: Readonly<Record<string, (digits: string) => Value>> = {
  bare: (digits) => digits.toUpperCase(),
  bool: () => true,
  int: (digits) => parseInt(digits, 16),
  cisco: (digits) => grouped(digits, 4, '.'),
  linux: (digits) => grouped(digits, 2, ':'),
  unix: (digits) => grouped(digits, 2, ':').replace(/\b0(?=\w)/g, ''),
  ...Object.fromEntries(
    ['eui48', 'win'].map((name) => [name, (digits: string) => grouped(digits, 2, '-').toUpperCase()]),
  ),
  ...Object.fromEntries(
    ['pgsql', 'postgresql', 'psql'].map((name) => [name, (digits: string) => grouped(digits, 6, ':')]),
  ),
}

const hardwareAddress = (filter: string): Callable =>
  takes('query?', (value, [query = '']) => {
    const [digits, format] = [macDigits(value), own(MAC_FORMATS, str(query))]
    if (!digits && (query === '' || query === 'bool')) return false
    if (!digits) throw filterError(`${filter}: not a hardware address: ${str(value)}`)
    if (query !== '' && !format) throw filterError(`${filter}: unknown filter type: ${str(query)}`)
    return format ? format(digits) : value
  })

export const NETWORK_FILTERS: Table = {
  ipsubnet,
  cidr_merge: cidrMerge,
  next_nth_usable: stepping(1n),
  previous_nth_usable: stepping(-1n),
  hwaddr: hardwareAddress('hwaddr'),
  macaddr: hardwareAddress('macaddr'),
  ipmath: takes('amount', (value, [amount]) => required(value).address(required(value).ip + BigInt(asInteger(amount)))),
  ip4_hex: takes('delimiter?', (value, [delimiter = '']) =>
    grouped(Buffer.from(required(value).bytes()).toString('hex'), 2, asText(delimiter)),
  ),
  nthhost: takes('query?', (value, [query = '']) => {
    const [network, index] = [networkOf(value), truth(query) ? wholeNumber(query) : undefined]
    const ip = index === undefined ? undefined : network?.nth(index)
    return network && ip !== undefined ? network.address(ip) : false
  }),
  network_in_network: takes('test', (value, [inner]) => required(value).contains(required(inner))),
  network_in_usable: takes('test', (value, [inner]) => {
    const [first, last] = required(value).usable
    return first <= required(inner).first && required(inner).last <= last
  }),
  reduce_on_network: takes('network', (value, [network]) =>
    iterate(value).filter((item) => required(network).contains(required(item))),
  ),
  slaac: takes('query?', (value, [mac = '']) => {
    const [network, digits] = [networkOf(value), macDigits(mac)]
    if (network?.version !== 6 || !digits) return false
    return network.address(network.first + (BigInt(`0x${digits.slice(0, 6)}fffe${digits.slice(6)}`) ^ (1n << 57n)))
  }),
}
