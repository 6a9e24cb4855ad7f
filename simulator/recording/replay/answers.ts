import type { Answer } from '../../engine/world'
import { pyStr, type Dict } from '../../values'
import type { ResultEvent } from '../format'
import { messageOf } from '../summary'
import type { Match } from './past-run'
import { toValues, type Rewrite } from './values'

/** The answer of a task that worked in the recording, given the world's own. */
export function recordedSuccess(event: ResultEvent, own: Answer, rewrite: Rewrite, { run, isTwin }: Match): Answer {
  const changed = event.changed === true
  if (own.source === 'computed') {
    // Whether the host already had all this is the one thing that could not be computed.
    const asBefore = !isTwin && !run.isBare && run.changedOnHosts.size === 0 && own.result.get('changed') !== changed
    return asBefore ? { ...own, result: new Map(own.result).set('changed', changed) } : own
  }
  const result = event.result ? toValues(event.result, rewrite, own.result) : new Map(own.result)
  result.set('changed', changed).set('failed', false).delete('skipped')
  // With a status alone, the rest of the result is still the model's.
  return event.result
    ? { result, source: 'recorded', settled: true }
    : { ...own, result, settled: true, assumption: undefined }
}

/** The answer of a task that failed in the recording and fails again. The world's own failure says why best. */
export function recordedFailure(event: ResultEvent, own: Answer, rewrite: Rewrite, { task }: Match): Answer {
  if (own.result.get('failed') === true) return { ...own, source: 'recorded', invented: false, settled: true }
  const result = event.result ? toValues(event.result, rewrite, own.result) : new Map(own.result)
  if (event.status === 'failed' || !result.has('msg')) result.set('msg', rewrite(messageOf(task, event)))
  result.set('changed', event.changed === true).set('failed', true)
  return { result, source: 'recorded', settled: true, unreachable: event.unreachable }
}

/** The path that `mktemp` or `tempfile` made up, in the recording and in the simulation. */
export function temporaryPaths(
  { result }: ResultEvent,
  args: Dict,
  own: Answer,
  action: string,
): [string, string] | undefined {
  const key = action === 'tempfile' ? 'path' : /\bmktemp\b/.test(pyStr(args.get('_raw_params') ?? '')) && 'stdout'
  const [recorded, simulated] = key ? [result?.[key], own.result.get(key)] : []
  return typeof recorded === 'string' && typeof simulated === 'string' ? [recorded, simulated] : undefined
}
