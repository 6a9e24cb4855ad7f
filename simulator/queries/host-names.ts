import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    'host-names': { params: undefined; result: string[] }
  }
}

/** Each host that a play ran on, so the control host too. */
export const query: Query<'host-names'> = ({ run }) => [...new Set(run.plays.flatMap((play) => play.hosts))]
