import { basename } from '../base/paths'
import { isDict, pyStr, Unknown } from '../values'
import { isUndefinedError, type Execution } from './execution'
import { anyRead, walkReads, type DefinitionKind, type Read } from './reads'
import type { RunState } from './state'

const ANSWERED: readonly DefinitionKind[] = ['fact', 'register', 'group']

/**
 * The name of a value that the model made up and that these reads rest on. What a module answered is the world's
 * to vouch for, so the walk does not go on to that module's arguments.
 */
export function inventedBehind(reads: readonly Read[]): string | undefined {
  let found: string | undefined
  walkReads(reads, ({ name, definition }) => {
    if (definition?.invented) found ??= name
    return found === undefined && !ANSWERED.some((kind) => kind === definition?.kind)
  })
  return found
}

function restsOnMissingVariable({ conditionReads, decisive = [] }: Execution): boolean {
  const nearest = decisive.length > 0 ? decisive.slice(-3) : conditionReads.slice(-1)
  return anyRead(nearest, ({ definition, group }) => !definition && !group, [...ANSWERED, 'set-fact'])
}

const restsOnResult = ({ conditionReads, decisive = [] }: Execution): boolean =>
  anyRead([...conditionReads, ...decisive], ({ definition }) => definition?.kind === 'register')

/** An earlier task met an undefined variable, and its failure was ignored until now. */
function followsUndefinedError({ conditionReads, decisive = [] }: Execution): boolean {
  return anyRead([...conditionReads, ...decisive], ({ definition }) => {
    const result = definition?.kind === 'register' ? definition.value : undefined
    return isDict(result) && /undefined|has no attribute/.test(pyStr(result.get('msg') ?? ''))
  })
}

/** The model's results have fewer fields than real ones, and its hosts never change while a task waits for them. */
function expectsMoreThanTheModelHas({ error, source, gaveUp, decisive = [] }: Execution): boolean {
  if (gaveUp) return source === 'modelled'
  if (!/has no (attribute|element)/.test(error?.message ?? '')) return false
  return anyRead(
    decisive,
    ({ definition }) => definition?.kind === 'register' && definition.source === 'modelled',
    ANSWERED,
  )
}

/** What might have set the variable that a failure lacks: something that did not run, or a vault that is locked. */
function doubtFromMissing({ incomplete, tree }: RunState, failure: Execution): string | undefined {
  const [locked] = tree.loader.locked
  const isUndefined = (): boolean => isUndefinedError(failure.error) || followsUndefinedError(failure)
  if (!locked) return incomplete && isUndefined() ? incomplete : undefined
  // Once a task that wanted one of the vault's variables is passed over, the hosts lack what it would have made.
  const mayBeLacking = isUndefined() || restsOnMissingVariable(failure) || (incomplete && restsOnResult(failure))
  return mayBeLacking ? (incomplete ?? `what the vault file ${basename(locked)} sets`) : undefined
}

/** What a failure rests on that is not known, if anything. Such a failure is an assumption and not a prediction. */
export function doubtAbout(state: RunState, failure: Execution): string | undefined {
  const failed = failure.result.get('failed')
  if (failed instanceof Unknown) return failed.reason
  if (failure.settled) return undefined
  if (failure.doubt) return failure.doubt
  if (failure.invented === true || expectsMoreThanTheModelHas(failure)) return 'what the host answers'
  const missing = doubtFromMissing(state, failure)
  if (missing) return missing
  const isMissingVariable = /' is undefined/.test(failure.error?.message ?? '')
  const invented = inventedBehind([...failure.conditionReads, ...(isMissingVariable ? [] : (failure.decisive ?? []))])
  return invented && `the real value of ${invented}`
}
