import type { Verdict } from '../../../simulator/explain/verdict'
import type { Completions } from '../../../simulator/queries/completions'
import type { HostsAnswer } from '../../../simulator/queries/hosts'
import { prediction } from '../../app/prediction.svelte'

export type Names = Completions & { readonly table: HostsAnswer }

let latest: { verdict: Verdict; names: Promise<Names | undefined> } | undefined

/**
 * The names that the latest simulation knows. While a prediction runs the last answer serves, so that completion
 * never waits behind it.
 */
export function names(): Promise<Names | undefined> | undefined {
  const { verdict, state } = prediction
  if (!verdict) return undefined
  if (latest?.verdict.tree.root !== verdict.tree.root || (state === 'done' && latest.verdict !== verdict)) {
    const both = Promise.all([prediction.query('completions', undefined), prediction.query('hosts', undefined)])
    latest = {
      verdict,
      names: both.then(
        ([all, table]) => ({ ...all, table }),
        () => undefined,
      ),
    }
  }
  return latest.names
}
