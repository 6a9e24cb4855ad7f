import type { Simulation } from '../predict'

/**
 * The questions that can be put to a finished simulation. Each is a file of this folder that exports `query` and
 * adds itself here:
 *
 *     declare module './registry' {
 *       interface Queries {
 *         hosts: { params: { group: string }; result: HostRow[] }
 *       }
 *     }
 *     export const query: Query<'hosts'> = (simulation, { group }) => ...
 *
 * The name is the file's. Parameters and results are plain data, since they cross between processes. A long result
 * is an `Iterable`, made by a generator function, and is read in pages through `Simulator.stream`.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- filled by declaration merging
export interface Queries {}

export type QueryName = keyof Queries
export type QueryParams<N extends QueryName> = Queries[N] extends { params: infer P } ? P : never
export type QueryResult<N extends QueryName> = Queries[N] extends { result: infer R } ? R : never
export type QueryRow<N extends QueryName> = QueryResult<N> extends Iterable<infer Row> ? Row : never

export type Query<N extends QueryName> = (
  simulation: Simulation,
  params: QueryParams<N>,
) => QueryResult<N> | Promise<QueryResult<N>>
