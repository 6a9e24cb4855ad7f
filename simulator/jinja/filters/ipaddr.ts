import { truth } from '../../values/compare'
import { iterate } from '../../values/containers'
import { narrow } from '../../values/numbers'
import { PyIterator } from '../../values/objects'
import { str } from '../../values/repr'
import type { Value } from '../../values/value'
import { filterError, own, takes, type Callable, type Table } from '../signature'
import { Network } from './ip-network'

const PRIVATE = '10/8 100.64/10 172.16/12 192.0.0/24 192.168/16 198.18/15 239/8 169.254/16 fc00::/7 fec0::/10 fe80::/10'

const within = (network: Network, ranges: string): boolean =>
  ranges.split(' ').some((range) => Network.parse(range.replace(/^\d+(?=\/)/, '$&.0'))?.contains(network))

const isMulticast = (network: Network): boolean => within(network, '224/4 ff00::/8')
const isLoopback = (network: Network): boolean => within(network.subnet(network.width), '127/8 ::1/128')
const isMask = ({ ip, width }: Network): boolean => /^(1*0*|0*1*)$/.test(ip.toString(2).padStart(width, '0'))
const isHost = ({ ip, first, size }: Network): boolean => size === 1n || ip !== first

/** `given` is the input, and `slash` whether it was written with a prefix. */
type Query = (network: Network, given: Value, slash: boolean) => Value

const passing =
  (passes: (network: Network) => boolean): Query =>
  (network, given) =>
    passes(network) ? given : null

const onUsable =
  (answer: (network: Network, first: bigint, last: bigint) => Value): Query =>
  (network, _, slash) => {
    if (!slash) throw filterError('Not a network address')
    return network.size > 1n ? answer(network, ...network.usable) : null
  }

export function usableAt(network: Network, ip: bigint): Value {
  const [first, last] = network.usable
  return network.size > 1n && ip >= first && ip <= last ? network.address(ip) : null
}

const address: Query = (network) => (isHost(network) || network.size === 2n ? network.address() : null)
const hostInNetwork: Query = (network) => (network.ip !== network.first ? network.cidr() : null)
const networkAddress: Query = (network) => network.address(network.first)
const hostmask = (network: Network): string => network.address(network.size - 1n)
const netmask = (network: Network): string => network.address(network.netmask)
const isInterface = ({ ip, first, size }: Network): boolean => size === 2n || ip !== first

const QUERIES: Readonly<Record<string, Query>> = {
  '': (network, _, slash) => (slash ? network.cidr() : network.address()),
  address,
  'address/prefix': hostInNetwork,
  bool: () => true,
  broadcast: (network) => (network.size > 2n ? network.address(network.last) : null),
  cidr: (network) => network.cidr(),
  host: (network) => (isHost(network) ? network.cidr() : null),
  hostmask,
  netmask,
  int: ({ ip, prefix }, _, slash) => (slash ? `${ip}/${prefix}` : narrow(ip)),
  'ip/prefix': (network) => (isInterface(network) ? network.cidr() : null),
  ip_netmask: (network) => (isInterface(network) ? `${network.address()} ${netmask(network)}` : null),
  ipv4: ({ version, ip, prefix }, given) =>
    version === 4
      ? given
      : [0n, 0xffffn].includes(ip >> 32n) && prefix >= 96 && new Network(4, ip & 0xffffffffn, prefix - 96).cidr(),
  ipv6: ({ version, ip, prefix }, given) =>
    version === 6 ? given : new Network(6, (0xffffn << 32n) | ip, prefix + 96).cidr(),
  '6to4': (network, given) =>
    network.version === 6
      ? within(network.subnet(128), '2002::/16') && given
      : isHost(network) &&
        isPublic(network) &&
        `2002:${Buffer.from(network.bytes()).toString('hex').replace(/^..../, '$&:')}::1/48`,
  first_usable: onUsable((network, first) => network.address(first)),
  last_usable: onUsable((network, _, last) => network.address(last)),
  range_usable: onUsable((network, first, last) => `${network.address(first)}-${network.address(last)}`),
  next_usable: onUsable((network) => usableAt(network, network.ip + 1n)),
  previous_usable: onUsable((network) => usableAt(network, network.ip - 1n)),
  size_usable: ({ size }) => narrow(size === 2n ? 2n : size === 1n ? 0n : size - 2n),
  'link-local': passing((network) => within(network.subnet(network.width), '169.254.0/24 fe80::/10')),
  loopback: passing(isLoopback),
  multicast: passing(isMulticast),
  unicast: passing((network) => !isMulticast(network)),
  private: passing((network) => within(network, PRIVATE)),
  public: passing(isPublic),
  net: (network) => (isHost(network) ? null : network.cidr()),
  network: networkAddress,
  network_netmask: (network) => `${network.address(network.first)} ${netmask(network)}`,
  network_wildcard: (network) => `${network.address(network.first)} ${hostmask(network)}`,
  prefix: ({ prefix }) => prefix,
  revdns: (network) =>
    network.version === 4
      ? `${network.bytes().reverse().join('.')}.in-addr.arpa.`
      : `${[...Buffer.from(network.bytes()).toString('hex')].reverse().join('.')}.ip6.arpa.`,
  size: ({ size }) => narrow(size),
  subnet: (network) => network.cidr(network.first),
  type: (network) => (isHost(network) ? 'address' : 'network'),
  version: ({ version }) => version,
  wrap: (network, given, slash) =>
    network.version === 4 ? given : `[${network.address()}]${slash ? `/${network.prefix}` : ''}`,
}

const ALIASES: Readonly<Record<string, string>> = {
  ip: 'address',
  gateway: 'address/prefix',
  gw: 'address/prefix',
  hostnet: 'address/prefix',
  router: 'address/prefix',
  'host/prefix': 'address/prefix',
  lo: 'loopback',
  network_id: 'network',
  'network/prefix': 'subnet',
  wildcard: 'hostmask',
  v4: 'ipv4',
  v6: 'ipv6',
}

function isPublic(network: Network): boolean {
  const host = network.subnet(network.width)
  return !isMulticast(host) && !within(host, PRIVATE) && !isLoopback(host) && !isMask(host)
}

export const networkOf = (value: Value, version?: 4 | 6): Network | undefined =>
  truth(value) && value !== true ? Network.parse(str(value), version) : undefined

const isList = (value: Value): boolean => Array.isArray(value) || value instanceof PyIterator

function ask(value: Value, query: string, filter: string, version?: 4 | 6): Value {
  if (isList(value) && truth(value))
    return iterate(value)
      .map((item) => ask(item, query, filter, version))
      .filter(truth)
  const network = networkOf(value, version)
  if (!network || (version && network.version !== version)) return false
  const slash = str(value).includes('/')
  const given = /^[\d/]+$/.test(str(value)) ? network.cidr() : value
  const answer = own(QUERIES, own(ALIASES, query) ?? query)
  if (answer) return answer(network, given, slash)
  if (/^-?\d+$/.test(query)) {
    if (network.size === 1n) return ask(value, '', filter, version)
    const ip = network.nth(BigInt(query))
    return ip !== undefined && network.cidr(ip)
  }
  const range = Network.parse(query)
  if (!range) throw filterError(`${filter}: unknown filter type: ${query}`)
  return range.contains(network) ? given : null
}

const asking = (filter: string, version?: 4 | 6): Callable =>
  takes('query?', (value, [query = '']) => ask(value, str(query), filter, version))

const wrapped = (value: Value, query: string): Value =>
  truth(ask(value, query, 'ipwrap')) ? ask(value, 'wrap', 'ipwrap') : value

export const IP_FILTERS: Table = {
  ipaddr: asking('ipaddr'),
  ipv4: asking('ipv4', 4),
  ipv6: asking('ipv6', 6),
  ipwrap: takes('query?', (value, [query = '']) =>
    isList(value) ? iterate(value).map((item) => wrapped(item, str(query))) : wrapped(value, str(query)),
  ),
}
