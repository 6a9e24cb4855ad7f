import { planOf } from '../openshift'
import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    plan: { params: undefined; result: ReturnType<typeof planOf> }
  }
}

/** The phases that this inventory needs, in the order to run them, whether or not one is predicted to fail. */
export const query: Query<'plan'> = ({ whole, tree, playbook }) => planOf(whole.run, tree, playbook)
