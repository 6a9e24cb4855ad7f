import { isDict, type Dict, type Value } from '../../values'
import { at, listAt, textAt } from '../cluster/manifest'
import { faultsIn, fieldsAt, parseCidr, url, type Fault } from './fields/checks'
import { MASTER_FIELDS } from './fields/master'
import { refusals } from './fields/refusals'
import type { Rule } from './rule'
import { blameIfSet } from './views/blame'
import { masterConfigs } from './views/configs'

/** A field of a provider, whether the provider's other fields make it wrong, and what it must be instead. */
type Demand = readonly [field: string, isBroken: boolean, wanted: string]

function ldapDemands(provider: Value): Demand[] {
  const [address = '', isInsecure] = [textAt(provider, 'url'), at(provider, 'insecure') === true]
  const [, , scope = '', filter = ''] = address.split('?')
  const hasPassword = (at(provider, 'bindPassword') ?? '') !== ''
  const ldapUrl = url('ldaps', 'ldap')
  return [
    ['url', !address || !ldapUrl.accepts(address), ldapUrl.wanted],
    ['url', !/^(sub|one|base|)$/.test(scope), 'a URL whose scope is sub, one or base'],
    ['url', !/^(\(.*\))?$/.test(filter), 'a URL whose filter is in parentheses'],
    ['insecure', isInsecure && address.startsWith('ldaps:'), 'false with an ldaps:// URL'],
    ['ca', isInsecure && !!textAt(provider, 'ca'), 'left out where insecure is true'],
    ['bindDN', hasPassword !== !!textAt(provider, 'bindDN'), 'given together with bindPassword, or neither'],
    ['attributes.id', listAt(provider, 'attributes', 'id').length === 0, 'a list of at least one attribute'],
  ]
}

function demandsOn(entry: Value, provider: Dict): Demand[] {
  const lacks = (field: string): boolean => (provider.get(field) ?? '') === ''
  const secureUrl = url('https')
  switch (provider.get('kind')) {
    case 'LDAPPasswordIdentityProvider':
      return ldapDemands(provider)
    case 'BasicAuthPasswordIdentityProvider':
    case 'KeystonePasswordIdentityProvider':
      return [['url', !url('https', 'http').accepts(provider.get('url') ?? ''), secureUrl.wanted]]
    case 'RequestHeaderIdentityProvider':
      return [
        ['challengeURL', at(entry, 'challenge') === true && lacks('challengeURL'), 'set where challenge is true'],
        ['loginURL', at(entry, 'login') === true && lacks('loginURL'), 'set where login is true'],
        ['headers', listAt(provider, 'headers').length === 0, 'a list of at least one header'],
      ]
    case 'GitHubIdentityProvider':
    case 'GitLabIdentityProvider':
    case 'GoogleIdentityProvider':
    case 'OpenIDIdentityProvider': {
      const hasBoth = ['teams', 'organizations'].every((field) => listAt(provider, field).length > 0)
      return [
        ['clientID', lacks('clientID'), 'set'],
        ['clientSecret', lacks('clientSecret'), 'set'],
        ['teams', hasBoth, 'left out where organizations are given'],
      ]
    }
    default:
      return []
  }
}

function providerFaults(document: Dict): Fault[] {
  return fieldsAt(document, 'oauthConfig.identityProviders.*').flatMap(({ path, value: entry }) => {
    const provider = at(entry, 'provider')
    const broken = (isDict(provider) ? demandsOn(entry, provider) : []).filter(([, isBroken]) => isBroken)
    return broken.map(([field, , wanted]) => ({
      path: `${path}.provider.${field}`,
      value: at(provider, ...field.split('.')) ?? null,
      wanted,
    }))
  })
}

/** Each node's subnet is cut from the pod network. */
function subnetFaults(document: Dict): Fault[] {
  return fieldsAt(document, 'networkConfig.clusterNetworks.*').flatMap(({ path, value: entry }) => {
    const [network, value] = [parseCidr(textAt(entry, 'cidr') ?? ''), at(entry, 'hostSubnetLength')]
    const room = network ? network.width - network.prefix : Infinity
    const wanted = `at most ${room}, the number of host bits in ${network?.cidr()}`
    return typeof value === 'number' && value > room ? [{ path: `${path}.hostSubnetLength`, value, wanted }] : []
  })
}

export const masterConfigRefused: Rule = (install) =>
  refusals(install, install.view(masterConfigs), {
    id: 'master-config-refused',
    name: 'The API server',
    faultsIn: (document) => [
      ...subnetFaults(document),
      ...faultsIn(document, MASTER_FIELDS),
      ...providerFaults(document),
    ],
    blame({ path }, { host }) {
      if (path.includes('identityProviders')) return blameIfSet(install, ['openshift_master_identity_providers'], host)
      const network = ['osm_host_subnet_length', 'osm_cluster_network_cidr', 'openshift_cluster_network_cidr']
      return path.endsWith('hostSubnetLength') ? blameIfSet(install, network, host) : []
    },
  })
