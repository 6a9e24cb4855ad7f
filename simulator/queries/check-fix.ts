import { InputError } from '../base/errors'
import { decodeExactly } from '../base/exact-text'
import { groupBy } from '../base/group-by'
import type { Fix } from '../base/span'
import { everyFailure, type Failure, type Verdict } from '../explain/verdict'
import { predict } from '../predict'
import { applyEdits } from '../yaml'
import type { Query } from './registry'

export interface FixCheck {
  readonly clears: boolean
  /** What the simulation of the edited inventory showed, as a sentence. */
  readonly text: string
}

declare module './registry' {
  interface Queries {
    /** `subject` is the finding's key, or the failing task's path. */
    'check-fix': { params: { fix: Fix; subject?: string }; result: FixCheck }
  }
}

/** How many phases pass before one fails. */
const reach = ({ failure, phases }: Verdict): number =>
  failure ? phases.findIndex(({ status }) => status === 'fail') : Infinity

const isSameAs =
  (failure: Failure | null | undefined) =>
  ({ path, message }: Failure): boolean =>
    path === failure?.path && message === failure.message

function judge(before: Verdict, after: Verdict, subject: string | undefined): FixCheck {
  const failure = everyFailure(before).find(({ path }) => path === subject)
  const remains = after.findings.some(({ key }) => key === subject) || everyFailure(after).some(isSameAs(failure))
  const failing = after.phases[reach(after)]?.title ?? 'the run'
  if (remains) return { clears: false, text: 'Simulated: the problem remains.' }
  if (reach(after) < reach(before)) return { clears: false, text: `Simulated: ${failing} then fails.` }
  const stillFails = after.failure && isSameAs(before.failure)(after.failure)
  const rest = {
    pass: 'and the install then passes',
    fail: `but ${failing} ${stillFails ? 'still fails as before' : 'then fails for another reason'}`,
    'at-risk': 'though other findings stand',
    unknown: 'though the outcome is unknown',
  }[after.outcome]
  return { clears: true, text: `Simulated: it clears this, ${rest}.` }
}

/** Predicts the inventory as the fix would leave it. Nothing is written. */
export const query: Query<'check-fix'> = async ({ request, files, environment, verdict }, { fix, subject }) => {
  const overlay = { ...request.overlay }
  for (const [file, edits] of groupBy(fix.edits, (edit) => edit.file)) {
    overlay[file] = applyEdits(decodeExactly(files.read(file) ?? new Uint8Array()), edits)
  }
  try {
    return judge(
      verdict,
      (await predict({ ...request, overlay }, { ...environment, signal: undefined })).verdict,
      subject,
    )
  } catch (error) {
    if (error instanceof InputError) return { clears: false, text: 'Simulated: the inventory could then not be read.' }
    throw error
  }
}
