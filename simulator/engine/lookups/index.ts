import { Unsupported } from '../../base/errors'
import { orUnknown, Unknown } from '../../values'
import type { Lookup } from '../plugins'
import { FILE_LOOKUPS } from './files'
import { LIST_LOOKUPS } from './lists'
import { sequence } from './sequence'
import { csvfile, ini } from './tables'
import { VARIABLE_LOOKUPS } from './variables'

/** These run a program or ask a service, and a prediction does neither. */
const OUTSIDE = `
  avi aws_account_attribute aws_secret aws_service_ip_ranges aws_ssm chef_databag conjur_variable consul_kv cpm_metering
  cpm_status credstash cyberarkpassword dig dnstxt etcd gcp_storage_file grafana_dashboard hashi_vault hiera k8s keyring
  laps_password lastpass lines manifold mongodb nios nios_next_ip nios_next_network onepassword onepassword_raw openshift
  passwordstore pipe rabbitmq redis redis_kv skydive url`

const outside = (name: string): [string, Lookup] => [name, () => new Unknown(`the result of lookup('${name}')`)]

const shelvefile: Lookup = () => {
  throw new Unsupported("the lookup 'shelvefile'")
}

/** Any setting may come from the control host's environment or its own configuration files. */
const config: Lookup = (terms) => terms.map(() => new Unknown("a setting of the control host's Ansible"))

const LOOKUPS = new Map(
  [
    ...OUTSIDE.trim().split(/\s+/).map(outside),
    ...Object.entries({
      ...FILE_LOOKUPS,
      ...LIST_LOOKUPS,
      ...VARIABLE_LOOKUPS,
      config,
      csvfile,
      ini,
      sequence,
      shelvefile,
    }),
  ].map(([name, lookup]): [string, Lookup] => [name, (...args) => orUnknown(() => lookup(...args))]),
)

/** The lookups that come with Ansible 2.9. */
export const builtInLookup = (name: string): Lookup | undefined => LOOKUPS.get(name)
