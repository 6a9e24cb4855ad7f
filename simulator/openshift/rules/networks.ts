import { plural } from '../../base/text'
import { Network } from '../../jinja/filters/ip-network'
import { at, textAt } from '../cluster/manifest'
import { fieldsAt, parseCidr } from './fields/checks'
import { listed, type Culprit, type Observation, type Rule } from './rule'
import { hostAddresses, realFact, textsOf, type HostAddress } from './views/addresses'
import { blameFact, blameIfSet, blameVariable } from './views/blame'
import { masterConfig } from './views/configs'
import type { Install } from './views/install'

interface Range {
  readonly name: string
  readonly network: Network
  readonly culprit: Culprit
}

const POD_NETWORK = 'the pod network'
const DOCKER_DEFAULT = '172.17.0.0/16'

/** Each network's fields in the master config, and the variables that can fill them. */
const NETWORKS = [
  [
    POD_NETWORK,
    ['clusterNetworks.*.cidr', 'clusterNetworkCIDR'],
    ['osm_cluster_network_cidr', 'openshift_cluster_network_cidr'],
  ],
  ['the service network', ['serviceNetworkCIDR'], ['openshift_portal_net', 'openshift_master_portal_net']],
  ['the ingress network', ['ingressIPNetworkCIDR'], ['openshift_master_ingress_ip_network_cidr']],
] as const

const overlaps = (a: Network, b: Network): boolean => a.contains(b) || b.contains(a)
const titleOf = ({ name, network }: Range): string => `${name} ${network.subnet().cidr()}`
/** What the user set comes before what they left alone. */
const ownFirst = (culprits: Culprit[]): Culprit[] =>
  culprits.sort((a, b) => Number(b.kind === 'variable') - Number(a.kind === 'variable'))

function clusterRanges(install: Install): Range[] {
  const networks = at(masterConfig(install)?.document, 'networkConfig') ?? null
  return NETWORKS.flatMap(([name, fields, variables]) => {
    const culprit = blameIfSet(install, variables)[0] ?? blameVariable(install, variables[0])
    const cidrs = new Set(fields.flatMap((field) => fieldsAt(networks, field)).flatMap(({ value }) => textsOf(value)))
    // An ingress network of 0.0.0.0/32 turns the feature off.
    cidrs.delete('0.0.0.0/32')
    return [...cidrs].flatMap((cidr) => parseCidr(cidr) ?? []).map((network) => ({ name, network, culprit }))
  })
}

function dockerBridge(install: Install): Range[] {
  if (install.flag('openshift_use_crio_only')) return []
  const chosen = /--bip[= ]["']?([\d./]+)/.exec(install.text('openshift_docker_options') ?? '')?.[1]
  const network = parseCidr(chosen ?? DOCKER_DEFAULT)
  const culprit = blameVariable(install, 'openshift_docker_options')
  return network
    ? [{ name: "Docker's bridge", network, culprit: chosen ? culprit : { ...culprit, kind: 'missing-variable' } }]
    : []
}

function nameServers(install: Install): HostAddress[] {
  return install.typicalHosts.flatMap((host) =>
    textsOf(at(realFact(install, host, 'ansible_dns'), 'nameservers')).map((address) => ({
      host: `the name server of ${host}`,
      address,
      blame: () => blameFact(install, 'ansible_dns', host),
    })),
  )
}

function* overlapping(install: Install, ranges: readonly Range[]): Generator<Observation> {
  const all = [...ranges, ...dockerBridge(install)]
  for (const [index, first] of ranges.entries()) {
    for (const second of all.slice(index + 1).filter(({ network }) => overlaps(first.network, network))) {
      yield {
        id: 'networks-overlap',
        subject: `${first.culprit.read.name}+${second.culprit.read.name}`,
        phase: install.phase('master'),
        message: `Two networks overlap: ${titleOf(first)} and ${titleOf(second)}.`,
        seen: `${titleOf(first)} and ${titleOf(second)}`,
        wanted: 'networks with no address in common',
        culprits: ownFirst([first.culprit, second.culprit]),
      }
    }
  }
}

function* coveredHosts(install: Install, ranges: readonly Range[]): Generator<Observation> {
  const known = [...hostAddresses(install), ...nameServers(install)].flatMap((one) => {
    const parsed = Network.parse(one.address)
    return parsed ? [{ ...one, parsed }] : []
  })
  // Ingress addresses are meant to be on the hosts' own network.
  for (const range of ranges.filter(({ name }) => !name.includes('ingress'))) {
    const covered = known.filter(({ parsed }) => range.network.contains(parsed))
    if (!covered[0]) continue
    const seen = listed(covered.map(({ host, address }) => (host === address ? host : `${host} (${address})`)))
    yield {
      id: 'network-covers-host',
      subject: range.culprit.read.name,
      phase: install.nodePhase(covered.map(({ host }) => host)),
      message: `The cluster would route ${titleOf(range)} inside itself, and it holds the address of ${seen}.`,
      seen,
      wanted: `${range.name} apart from the site's own addresses`,
      culprits: [range.culprit, covered[0].blame()],
    }
  }
}

function* subnetShortage(install: Install, pods: Range | undefined): Generator<Observation> {
  const entries = fieldsAt(masterConfig(install)?.document ?? null, 'networkConfig.clusterNetworks.*')
  const subnets = entries.reduce((sum, { value }) => {
    const network = parseCidr(textAt(value, 'cidr') ?? '')
    return sum + 2 ** ((network ? network.width - network.prefix : NaN) - Number(textAt(value, 'hostSubnetLength')))
  }, 0)
  const nodes = install.members('nodes').length
  if (!pods || !(subnets >= 1 && subnets < nodes) || install.flag('openshift_use_openshift_sdn') === false) return
  yield {
    id: 'pod-network-too-small',
    subject: 'subnets',
    phase: install.phase('node_join', 'node'),
    message: `Each node needs a subnet of ${titleOf(pods)}, which has room for ${subnets}, and there are ${nodes} nodes.`,
    seen: plural(subnets, 'subnet'),
    wanted: `at least ${nodes} subnets`,
    culprits: ownFirst([pods.culprit, blameVariable(install, 'osm_host_subnet_length')]),
  }
}

export const networks: Rule = function* (install) {
  const ranges = clusterRanges(install)
  if (ranges.length === 0) return
  yield* overlapping(install, ranges)
  yield* coveredHosts(install, ranges)
  yield* subnetShortage(
    install,
    ranges.find(({ name }) => name === POD_NETWORK),
  )
}
