import type { Verdict } from '../../../simulator/explain/verdict'
import type { PredictRequest } from '../../../simulator/predict/request'
import type { Simulator } from '../simulator'
import { withSimulator } from '../prediction/simulators'

export type Examined = Pick<Simulator, 'query' | 'stream'> & { readonly verdict: Verdict }

/** Simulates a request, and lets `use` ask about it. */
export type Examine = <Result>(request: PredictRequest, use: (examined: Examined) => Promise<Result>) => Promise<Result>

/** Not a workspace's id, so the editor's own simulation is never disturbed. */
const SHARED_AS = ':training'

let turn: Promise<unknown> = Promise.resolve()

const held = new WeakMap<Simulator, { readonly key: string; readonly verdict: Verdict }>()

/** A past run carries its own inventory, so it is simulated once for all the questions that follow. */
async function simulated(simulator: Simulator, request: PredictRequest, untrusted?: boolean): Promise<Verdict> {
  const [key, last] = [JSON.stringify([request, untrusted]), held.get(simulator)]
  if (request.overlay && last?.key === key) return last.verdict
  held.delete(simulator)
  const verdict = await simulator.predict(request, { untrusted })
  held.set(simulator, { key, verdict })
  return verdict
}

/** Examinations take turns, since a simulator answers only about its last prediction. */
export const examiner =
  (untrusted: boolean | undefined): Examine =>
  (request, use) => {
    const result = turn.then(() =>
      withSimulator(SHARED_AS, async (simulator) => {
        const verdict = await simulated(simulator, request, untrusted)
        return use({ verdict, query: simulator.query.bind(simulator), stream: simulator.stream.bind(simulator) })
      }),
    )
    turn = result.catch(() => undefined)
    return result
  }
