import type { Answer } from '../engine/world'
import { isDict, type Dict, type Value } from '../values'
import type { Disk } from './disk'
import { addressFacts, FRESH_SERVICES, freshDisk, freshFacts, inventAddress, isAddress, nameFacts } from './fresh-host'
import { SITE_KEYS } from './site'

export interface Service {
  readonly running: boolean
  readonly enabled: boolean
  readonly masked?: boolean
}

/** What came of an `async` task. */
export interface Job extends Pick<Answer, 'result'>, Required<Pick<Answer, 'reads' | 'invented'>> {}

/** All that runs have done to a host. It outlasts a run, so that a second attempt finds it. */
export class MachineState {
  private ownDisk?: Disk
  /** What runs installed (true) or removed (false), by name. */
  readonly packages = new Map<string, boolean>()
  readonly services = new Map<string, Service>(FRESH_SERVICES.map((name) => [name, { running: true, enabled: true }]))
  readonly images = new Set<string>()
  /** The tree's modules that could not be run here, each with what it needed. */
  readonly skippedModules = new Map<string, string>()
  readonly jobs = new Map<string, Job>()
  /** What a command or module of little consequence has set, such as an SELinux boolean. */
  readonly settings = new Map<string, string>()

  get disk(): Disk {
    return (this.ownDisk ??= freshDisk())
  }
}

/** Where a host's facts come from, lowest first. */
export interface FactSources {
  /** What follows from the inventory, such as the address in `ansible_host`. */
  readonly address?: string
  readonly modelled: Dict
  readonly recorded?: Dict
  readonly stated: Dict
}

export interface HostFacts {
  readonly values: Dict
  /** The names of those that the model made up. */
  readonly invented: readonly string[]
  readonly recorded: boolean
  readonly address: string
  readonly fqdn: string
}

/** A host's facts. Where only its name or only its address is given, the facts that go with it follow. */
export function hostFacts(host: string, sources: FactSources, takenAddresses: Set<string>): HostFacts {
  const given: Dict = new Map([...(sources.recorded ?? []), ...sources.stated])
  // A recording's local facts are what that run wrote. The simulated run writes its own.
  if (!sources.stated.has('ansible_local')) given.delete('ansible_local')
  for (const name of SITE_KEYS) given.delete(name)

  const knownAddress = addressIn(given) ?? (isAddress(host) ? host : sources.address)
  const address = knownAddress ?? inventAddress(host, takenAddresses)
  const knownName = text(given.get('ansible_fqdn')) ?? (isAddress(host) ? undefined : host)
  const fqdn = knownName ?? `host-${host.replaceAll('.', '-')}.example.com`
  const [names, addresses] = [nameFacts(fqdn), addressFacts(address)]

  const values = new Map([...freshFacts(), ...sources.modelled, ...names, ...addresses, ...given])
  const [route, fullRoute] = [given.get('ansible_default_ipv4'), addresses.get('ansible_default_ipv4')]
  if (isDict(route) && route.size > 0 && isDict(fullRoute)) {
    values.set('ansible_default_ipv4', new Map([...fullRoute, ...route]))
  }
  // The address that Ansible connects to may be one of several, or a NAT's, so the host's own stay made up.
  const madeUp = [...(addressIn(given) ? [] : addresses.keys()), ...(knownName ? [] : names.keys()), 'ansible_dns']
  const invented = madeUp.filter((name) => !given.has(name)).map(String)
  return { values, invented, recorded: sources.recorded !== undefined, address, fqdn }
}

const text = (value: Value | undefined): string | undefined => (typeof value === 'string' ? value : undefined)

function addressIn(facts: Dict): string | undefined {
  const [route, all] = [facts.get('ansible_default_ipv4'), facts.get('ansible_all_ipv4_addresses')]
  return text(isDict(route) ? route.get('address') : undefined) ?? text(Array.isArray(all) ? all[0] : undefined)
}
