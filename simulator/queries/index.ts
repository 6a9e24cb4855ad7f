import type { Simulation } from '../predict'
import type { QueryName, QueryParams, QueryResult } from './registry'

export type { Queries, Query, QueryName, QueryParams, QueryResult, QueryRow } from './registry'

type AnyQuery = (simulation: Simulation, params: unknown) => unknown

// Loaded on first use, so that a prediction does not pay for the window's questions.
const files = import.meta.glob<AnyQuery>(['./*.ts', '!./index.ts', '!./registry.ts'], { import: 'query' })

export async function runQuery<N extends QueryName>(
  simulation: Simulation,
  name: N,
  params: QueryParams<N>,
): Promise<QueryResult<N>> {
  const query = await files[`./${String(name)}.ts`]?.()
  if (!query) throw new Error(`there is no query "${String(name)}"`)
  return (await query(simulation, params)) as QueryResult<N>
}
