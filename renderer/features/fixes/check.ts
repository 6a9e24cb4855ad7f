import type { Fix } from '../../../simulator/base/span'
import type { FixCheck } from '../../../simulator/queries/check-fix'
import { prediction } from '../../app/prediction.svelte'

/** A check cannot be cancelled and holds up the next verdict, so it waits until typing has stopped for a while. */
const CALM_MS = 500

/** Up to this size a check takes under a second, and is made without being asked for. */
export const MAX_HOSTS_UNASKED = 40

let turns: Promise<unknown> = Promise.resolve()

/** Checks take turns. One whose verdict has been replaced meanwhile is dropped. */
export function checkFix(fix: Fix, subject: string | undefined): Promise<FixCheck | undefined> {
  const { verdict } = prediction
  const calm = new Promise((resolve) => setTimeout(resolve, CALM_MS))
  const check = Promise.all([turns, calm]).then(() =>
    prediction.current && prediction.verdict === verdict ? prediction.query('check-fix', { fix, subject }) : undefined,
  )
  turns = check.catch(() => undefined)
  return check
}
