import { basename } from '../base/paths'
import { Unknown } from '../values/value'
import { isUndefinedError, type Execution } from './execution'
import { walkReads, type Read } from './reads'
import type { RunState } from './state'

/**
 * The name of a value that the model made up and that these reads rest on. What a module answered is the world's
 * to vouch for, so the walk does not go on to that module's arguments.
 */
export function inventedBehind(reads: readonly Read[]): string | undefined {
  let found: string | undefined
  walkReads(reads, ({ name, definition }) => {
    if (definition?.invented) found ??= name
    return (
      found === undefined &&
      definition?.kind !== 'fact' &&
      definition?.kind !== 'register' &&
      definition?.kind !== 'group'
    )
  })
  return found
}

function restsOnMissingVariable({ conditionReads, decisive = [] }: Execution): boolean {
  let found = false
  walkReads(decisive.length > 0 ? decisive.slice(-3) : conditionReads.slice(-1), ({ definition, group }) => {
    found ||= definition === undefined && !group
    return definition?.reads === undefined
  })
  return found
}

/** The model's results have fewer fields than real ones, and its hosts never change while a task waits for them. */
function expectsMoreThanTheModelHas({ error, source, gaveUp, decisive = [] }: Execution): boolean {
  if (gaveUp) return source === 'modelled'
  if (!/has no (attribute|element)/.test(error?.message ?? '')) return false
  let found = false
  walkReads(decisive, ({ definition }) => {
    found ||= definition?.kind === 'register' && definition.source === 'modelled'
    return definition?.kind !== 'register' && definition?.kind !== 'fact'
  })
  return found
}

/** What a failure rests on that is not known, if anything. Such a failure is an assumption and not a prediction. */
export function doubtAbout(state: RunState, failure: Execution): string | undefined {
  const failed = failure.result.get('failed')
  if (failed instanceof Unknown) return failed.reason
  if (failure.settled) return undefined
  if (failure.doubt) return failure.doubt
  if (failure.invented === true || expectsMoreThanTheModelHas(failure)) return 'what the host answers'
  const [locked] = state.tree.loader.locked
  const incomplete = state.incomplete ?? (locked && `what the vault file ${basename(locked)} sets`)
  if (incomplete && isUndefinedError(failure.error)) return incomplete
  if (locked && restsOnMissingVariable(failure)) return incomplete
  const isMissingVariable = /' is undefined/.test(failure.error?.message ?? '')
  const invented = inventedBehind([...failure.conditionReads, ...(isMissingVariable ? [] : (failure.decisive ?? []))])
  return invented && `the real value of ${invented}`
}
