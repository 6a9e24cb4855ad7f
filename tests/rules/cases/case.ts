import type { FindingId } from '../../../simulator/openshift/rules'
import type { Site } from '../support'

/** A mistake, the first cause that its finding must name, and the nearest inventory with nothing wrong. */
export interface Case {
  readonly id: FindingId
  readonly what: string
  readonly cause: string
  readonly wrong: Site
  readonly sound: Site
}

/** A variable with a wrong value and a sound one, beside whatever else the case needs. */
export function values(id: FindingId, what: string, name: string, wrong: string, sound: string, site: Site = {}): Case {
  const giving = (value: string): Site => ({ ...site, vars: `${site.vars ?? ''}\n${name}=${value}` })
  return { id, what, cause: name, wrong: giving(wrong), sound: giving(sound) }
}

/** A fact of node1 with a wrong value and a sound one. */
export function facts(id: FindingId, what: string, name: string, wrong: unknown, sound: unknown, others = {}): Case {
  const stating = (value: unknown): Site => ({ facts: { 'node1.example.com': { ...others, [name]: value } } })
  return { id, what, cause: name, wrong: stating(wrong), sound: stating(sound) }
}

export const ON_443 = 'openshift_master_api_port=443\nopenshift_master_console_port=443'
export const NODE1 = 'node1.example.com '
export const at = (address: string, more = {}) => ({ ansible_default_ipv4: { address, ...more } })
export const balancer = (host: string) => `[lb]\n${host}\n[OSEv3:children]\nlb`
