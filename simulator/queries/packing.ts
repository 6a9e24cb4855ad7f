import { packingList, type PackingList } from '../openshift/packing'
import { Install } from '../openshift/rules'
import type { Attempt } from '../predict'
import { withoutSecrets } from '../predict/masked'
import { simulatePrerequisites } from '../predict/prerequisites'
import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    packing: { params: { readonly examples?: boolean }; result: PackingList }
  }
}

/** What to carry into a disconnected site, for `prerequisites.yml` as well as the predicted playbook. */
export const query: Query<'packing'> = async (simulation, { examples }) => {
  const view = (attempt: Attempt): Install => new Install({ ...simulation, ...attempt, isPartial: false })
  const prepared = await simulatePrerequisites(simulation, { carryOn: true })
  const list = packingList(view(simulation.whole), { examples, prerequisites: prepared && view(prepared) })
  return withoutSecrets(list, simulation.masker)
}
