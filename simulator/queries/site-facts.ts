import { answersIn, showFields, type Answer, type Facts, type FieldValues } from '../openshift/site'
import { toJs } from '../values'
import type { Query } from './registry'

export interface StatedHost {
  readonly host: string
  readonly fields: FieldValues
  readonly answers: readonly Answer[]
  /** How many facts are stated in all. */
  readonly count: number
  readonly recorded: boolean
}

declare module './registry' {
  interface Queries {
    'site-facts': { params: undefined; result: StatedHost[] }
  }
}

/** What is stated of the control host and of each of the inventory's hosts. */
export const query: Query<'site-facts'> = ({ inventory, site, whole }) =>
  [...new Set([...inventory.hosts.keys(), 'localhost'])].map((host) => {
    const facts = toJs(site.statedFacts(host)) as Facts
    const recorded = whole.world.knownFacts.get(host)?.recorded ?? false
    return { host, fields: showFields(facts), answers: answersIn(facts), count: Object.keys(facts).length, recorded }
  })
