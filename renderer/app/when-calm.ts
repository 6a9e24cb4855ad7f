import { prediction } from './prediction.svelte'

/** A side simulation cannot be cancelled and holds up the next verdict, so it waits until typing has stopped. */
const CALM_MS = 500

/** Up to this size one takes about a second, and is made without being asked for. */
export const MAX_HOSTS_UNASKED = 40

let turns: Promise<unknown> = Promise.resolve()

/** Side simulations take turns. One whose verdict has been replaced meanwhile is dropped. */
export function whenCalm<Result>(simulate: () => Promise<Result>): Promise<Result | undefined> {
  const { verdict } = prediction
  const calm = new Promise((resolve) => setTimeout(resolve, CALM_MS))
  const result = Promise.all([turns, calm]).then(() =>
    prediction.current && prediction.verdict === verdict ? simulate() : undefined,
  )
  turns = result.catch(() => undefined)
  return result
}
