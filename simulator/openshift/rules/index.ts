import { configFileAbsent } from './absent-file'
import { changedType } from './changed-type'
import { controlHost } from './control-host'
import { controlPlaneAccess } from './control-plane'
import { groupMembership } from './group-membership'
import { hostIdentity } from './host-identity'
import { idleVariable } from './idle-variable'
import { imageReferences } from './image-references'
import { masterConfigRefused } from './master-config'
import { networks } from './networks'
import { noHostMatched } from './no-hosts'
import { nodeConfigRefused } from './node-config'
import { ignoredNodeKey } from './node-config-keys'
import { objectRefused } from './object-refused'
import { podTooLarge } from './pod-memory'
import { podNetwork } from './pod-network'
import { portClash } from './port-clash'
import { publicRepository } from './public-repository'
import type { Observation, Rule } from './rule'
import { storage } from './storage'
import { surveyed } from './surveyed'
import { unplaceablePod } from './unplaceable-pod'
import { unreadVariable } from './unread-variable'
import type { Install } from './views/install'

export { CATALOGUE, severityOf, type Entry, type FindingId } from './catalogue'
export type { Observation } from './rule'
export { Install } from './views/install'
export { usage } from './views/usage'

/** Causes before their effects: where two rules blame one variable, the earlier speaks for both. */
const RULES: readonly Rule[] = [
  noHostMatched,
  groupMembership,
  imageReferences,
  masterConfigRefused,
  nodeConfigRefused,
  configFileAbsent,
  networks,
  podNetwork,
  portClash,
  hostIdentity,
  objectRefused,
  unplaceablePod,
  podTooLarge,
  ignoredNodeKey,
  controlHost,
  controlPlaneAccess,
  storage,
  publicRepository,
  surveyed,
  unreadVariable,
  idleVariable,
  changedType,
]

export const applyRules = (install: Install): Observation[] => RULES.flatMap((rule) => [...rule(install)])
