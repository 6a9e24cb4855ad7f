export { identitiesOf, overridesOf, type Field, type HostIdentity, type IdentityValue } from './hosts'
export { podNetworkOf, type PodNetwork } from './network'
