import { walkReads } from '../engine'
import { identitiesOf, overridesOf, podNetworkOf } from '../openshift/identity'
import type { Field, HostIdentity, PodNetwork } from '../openshift/identity'
import { Install } from '../openshift/rules'
import { treeText } from '../openshift/tree'
import type { Simulation } from '../predict'
import { withoutSecrets } from '../predict/masked'
import { simulatePrerequisites } from '../predict/prerequisites'
import type { Query } from './registry'

export interface IdentityField {
  readonly id: Field
  readonly title: string
  /** The variable that overrides it in this tree. */
  readonly variable?: string
  /** Why it cannot be overridden. With a variable, that one is read but refused. */
  readonly fixed?: string
}

export interface Identities {
  readonly fields: readonly IdentityField[]
  readonly hosts: readonly HostIdentity[]
  readonly network: PodNetwork
}

declare module './registry' {
  interface Queries {
    identities: { params: undefined; result: Identities }
  }
}

const TITLES = [
  ['hostname', 'Hostname'],
  ['ip', 'IP'],
  ['public_hostname', 'Public hostname'],
  ['public_ip', 'Public IP'],
] as const

/** Finds out by trying. 3.10 and 3.11 read a name override, and refuse it on new hosts outside Azure. */
async function isRefused(simulation: Simulation, variable: string, value: string): Promise<boolean> {
  if (!treeText(simulation.tree, 'playbooks/prerequisites.yml').includes(variable)) return false
  const trial = await simulatePrerequisites(simulation, {
    carryOn: false,
    extraVars: [JSON.stringify({ [variable]: value })],
  })
  let decides = false
  walkReads(trial?.run.failures[0]?.decisive ?? [], ({ name }) => {
    decides ||= name === variable
    return false
  })
  return decides
}

/** What each host is detected as and what the install goes by, and the state of the pod network. */
export const query: Query<'identities'> = async (simulation) => {
  const install = new Install({ ...simulation, ...simulation.whole, isPartial: false })
  const [hosts, overrides] = [identitiesOf(install), install.view(overridesOf)]
  const release = simulation.tree.release === undefined ? 'This playbook' : `Release ${simulation.tree.release}`
  const fields: IdentityField[] = []
  for (const [id, title] of TITLES) {
    const variable = overrides[id]
    const refused = variable && (await isRefused(simulation, variable, hosts[0]?.values[id].detected ?? ''))
    const fixed = refused
      ? `${release} refuses ${variable} on new hosts. Change it on the host itself.`
      : variable === undefined
        ? Object.values(overrides).some(Boolean)
          ? `${release} has no variable for it. Change it on the host itself.`
          : 'No task of this run sets it.'
        : undefined
    fields.push({ id, title, variable, fixed })
  }
  return withoutSecrets({ fields, hosts, network: podNetworkOf(install) }, simulation.masker)
}
