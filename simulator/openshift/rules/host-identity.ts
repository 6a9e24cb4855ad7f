import { groupBy } from '../../base/group-by'
import { at, textAt } from '../cluster/manifest'
import { isDnsName } from './fields/checks'
import { listed, type Culprit, type Observation, type Rule } from './rule'
import { blameTarget, connectionTarget, interfaceAddresses, isLoopback, realFact, textsOf } from './views/addresses'
import { blameFact, blameIfSet, blameVariable } from './views/blame'
import { masterConfig } from './views/configs'
import type { Install } from './views/install'
import { usage } from './views/usage'

const NAME_OVERRIDES = ['openshift_kubelet_name_override', 'openshift_hostname']
const NAME_FACTS = ['ansible_nodename', 'ansible_fqdn']

/** Where a host that cannot be reached by its name first shows. */
function phaseOf(install: Install, hosts: readonly string[]): string | null {
  const controlPlane = new Set([...install.members('masters'), ...install.members('etcd')])
  return hosts.some((host) => controlPlane.has(host)) ? install.phase('master') : install.nodePhase(hosts)
}

function* resolution(install: Install): Generator<Observation> {
  const wrong = install.hosts.flatMap((host) => {
    const statement = install.simulated.site.statement(host, 'resolves_to')?.definition
    if (!statement) return []
    const [answers, own] = [textsOf(statement.value), interfaceAddresses(install, host)]
    const to = answers.length === 0 ? 'nothing' : answers.some(isLoopback) ? 'loopback' : 'elsewhere'
    if (to === 'elsewhere' && (own.length === 0 || answers.some((answer) => own.includes(answer)))) return []
    return [{ host, to, answer: answers.join(', ') || 'nothing', own }]
  })
  for (const [to, alike] of groupBy(wrong, (one) => one.to)) {
    const [{ host, answer, own }, hosts] = [alike[0], alike.map((one) => one.host)]
    const also = hosts.length > 1 ? ` The same goes for ${listed(hosts.slice(1))}.` : ''
    const which =
      to === 'nothing' ? '' : to === 'loopback' ? ', a loopback address' : ', which is on none of its interfaces'
    yield {
      id: 'name-resolves-wrongly',
      subject: to,
      phase: phaseOf(install, hosts),
      message: `The name of ${host} resolves to ${answer}${which}.${also}`,
      seen: answer,
      wanted: own.length > 0 ? own.join(' or ') : "an address of the host's own",
      mild: to === 'elsewhere',
      culprits: [blameFact(install, 'resolves_to', host), ...blameIfSet(install, NAME_OVERRIDES, host)],
    }
  }
}

function* foreignAddresses(install: Install): Generator<Observation> {
  for (const name of ['openshift_ip', 'etcd_ip']) {
    const isForeign = (host: string): boolean => {
      const address = install.text(name, host)
      const isListed = address !== undefined && realFact(install, host, 'ansible_all_ipv4_addresses') !== undefined
      return isListed && !interfaceAddresses(install, host).includes(address)
    }
    const host = install.hosts.find(isForeign)
    if (host === undefined || !install.view(usage).used.has(name)) continue
    yield {
      id: 'address-not-on-host',
      subject: name,
      phase: name === 'etcd_ip' ? install.phase('etcd') : phaseOf(install, [host]),
      message: `${name} of ${host} is on none of its interfaces, so nothing can listen there.`,
      seen: install.text(name, host) ?? '',
      wanted: interfaceAddresses(install, host).join(' or '),
      culprits: [blameVariable(install, name, host), blameFact(install, 'ansible_all_ipv4_addresses', host)],
    }
  }
}

interface NodeName {
  readonly host: string
  readonly name: string
  readonly culprits: () => Culprit[]
}

/** Only the names that the user or a recording gave. */
function nodeNames(install: Install): NodeName[] {
  return install.members('nodes').flatMap((host) => {
    const override = NAME_OVERRIDES.find((variable) => install.definition(variable, host))
    const facts = NAME_FACTS.filter((fact) => realFact(install, host, fact) !== undefined)
    const name = override ? install.text(override, host) : textsOf(realFact(install, host, facts[0] ?? ''))[0]
    const culprits = (): Culprit[] =>
      override ? [blameVariable(install, override, host)] : facts.map((fact) => blameFact(install, fact, host))
    return name ? [{ host, name: name.toLowerCase(), culprits }] : []
  })
}

function* unusableNames(install: Install): Generator<Observation> {
  for (const [name, alike] of groupBy(nodeNames(install), (one) => one.name)) {
    const hosts = alike.map(({ host }) => host)
    const faults = [
      [isLoopback(name), 'which is the loopback name'],
      [hosts.length > 1, 'and no two nodes can share a name'],
      [!isDnsName(name) || name.length > 63, 'which is not a DNS name of at most 63 characters'],
    ] as const
    const fault = faults.find(([holds]) => holds)?.[1]
    if (!fault) continue
    yield {
      id: 'node-name-unusable',
      subject: alike[0].host,
      phase: phaseOf(install, hosts),
      message: `${listed(hosts)} would join the cluster as "${name}", ${fault}.`,
      seen: name,
      wanted: 'a DNS name of its own for each node',
      culprits: alike[0].culprits(),
    }
    return
  }
}

function* listedTwice(install: Install): Generator<Observation> {
  const machineOf = (host: string): string =>
    textAt(realFact(install, host, 'ansible_default_ipv4'), 'address') ??
    `${connectionTarget(install, host).toLowerCase()} ${install.text('ansible_port', host) ?? install.text('ansible_ssh_port', host)}`
  const isRemote = (host: string): boolean => install.text('ansible_connection', host) === undefined
  const hosts = [...groupBy(install.members('nodes').filter(isRemote), machineOf).values()].find(
    ({ length }) => length > 1,
  )
  if (!hosts?.[1]) return
  const isByFacts = realFact(install, hosts[1], 'ansible_default_ipv4') !== undefined
  yield {
    id: 'nodes-share-an-address',
    subject: hosts[1],
    phase: install.nodePhase(hosts),
    message: `The nodes ${listed(hosts)} have one and the same address.`,
    seen: machineOf(hosts[0]).split(' ')[0] ?? '',
    wanted: 'an address of its own for each node',
    culprits: isByFacts
      ? [blameFact(install, 'ansible_default_ipv4', hosts[1])]
      : hosts.map((host) => blameTarget(install, host)),
  }
}

/** Pods try each search domain first, so a wildcard there answers for every name, the cluster's own services too. */
function* wildcardOverHosts(install: Install): Generator<Observation> {
  const subdomain = textAt(masterConfig(install)?.document, 'routingConfig', 'subdomain')
  if (!subdomain) return
  const searches = (host: string): boolean =>
    textsOf(at(realFact(install, host, 'ansible_dns'), 'search')).includes(subdomain)
  const isNamedIn = (host: string): boolean =>
    (textsOf(realFact(install, host, 'ansible_fqdn'))[0] ?? host).replace(/^[^.]*\./, '') === subdomain &&
    host !== subdomain
  const host = install.members('nodes').find((one) => searches(one) || isNamedIn(one))
  if (host === undefined) return
  yield {
    id: 'wildcard-covers-hosts',
    subject: 'subdomain',
    phase: install.phase('servicecatalog'),
    message: `Routes need a wildcard record for ${subdomain}, which is also the ${searches(host) ? 'search ' : ''}domain of ${host}. Pods would then resolve every name to the router.`,
    seen: `*.${subdomain}`,
    wanted: `a subdomain of its own, such as apps.${subdomain}`,
    culprits: [
      blameVariable(install, 'openshift_master_default_subdomain'),
      ...(searches(host) ? [blameFact(install, 'ansible_dns', host)] : []),
    ],
  }
}

export const hostIdentity: Rule = (install) =>
  [resolution, foreignAddresses, unusableNames, listedTwice, wildcardOverHosts].flatMap((check) => [...check(install)])
