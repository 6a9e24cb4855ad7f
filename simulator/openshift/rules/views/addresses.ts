import type { Value } from '../../../values'
import { isAddress } from '../../../world/fresh-host'
import { at } from '../../cluster/manifest'
import type { Culprit } from '../rule'
import { blameFact, blameGroup, blameVariable } from './blame'
import type { Install } from './install'

/** A fact that was stated or recorded, as opposed to one that the model made up. */
export function realFact({ simulated: { site, world } }: Install, host: string, name: string): Value | undefined {
  const facts = world.knownFacts.get(host)
  const recorded = facts?.recorded && !facts.invented.includes(name) ? facts.values.get(name) : undefined
  return site.statement(host, name)?.definition?.value ?? recorded
}

export const textsOf = (value: Value | undefined): string[] =>
  [value].flat().filter((item): item is string => typeof item === 'string' && item !== '')

/** The addresses of a host's interfaces, where its facts are known. */
export const interfaceAddresses = (install: Install, host: string): string[] => [
  ...new Set([
    ...textsOf(at(realFact(install, host, 'ansible_default_ipv4'), 'address')),
    ...textsOf(realFact(install, host, 'ansible_all_ipv4_addresses')),
  ]),
]

const CONNECTION_VARIABLES = ['ansible_host', 'ansible_ssh_host']

/** The name or address that Ansible connects to. */
export const connectionTarget = (install: Install, host: string): string =>
  CONNECTION_VARIABLES.map((name) => install.text(name, host)).find(Boolean) ?? host

export function blameTarget(install: Install, host: string): Culprit {
  const name = CONNECTION_VARIABLES.find((variable) => install.definition(variable, host))
  if (name) return blameVariable(install, name, host)
  return blameGroup(install, install.simulated.inventory.hosts.get(host)?.groups.at(-1) ?? 'all')
}

export const isLoopback = (name: string): boolean => /^(127\.[\d.]+|::1|localhost\d?(\.localdomain\d?)?)$/.test(name)

export interface HostAddress {
  readonly host: string
  readonly address: string
  readonly blame: () => Culprit
}

/** Each address that is known to be a host's. Docker's and the SDN's own, on a host installed before, are left out. */
export function hostAddresses(install: Install): HostAddress[] {
  return install.hosts.flatMap((host) => {
    const virtual = ['docker0', 'tun0', 'cni0'].map((device) =>
      at(realFact(install, host, `ansible_${device}`), 'ipv4', 'address'),
    )
    const known = interfaceAddresses(install, host).filter((address) => !virtual.includes(address))
    const sources: [string | undefined, () => Culprit][] = [
      ...known.map((address): [string, () => Culprit] => [
        address,
        () => blameFact(install, 'ansible_default_ipv4', host),
      ]),
      [install.text('openshift_ip', host), () => blameVariable(install, 'openshift_ip', host)],
      [known.length === 0 ? connectionTarget(install, host) : undefined, () => blameTarget(install, host)],
    ]
    return sources.flatMap(([address, blame]) => (address && isAddress(address) ? [{ host, address, blame }] : []))
  })
}
