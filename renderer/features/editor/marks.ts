import type { Problem } from '../../../electron/service/prediction/feature'
import type { Fix } from '../../../simulator/base/span'
import type { Cause, Failure, Finding, Verdict } from '../../../simulator/explain/verdict'
import { failingPhase } from '../explanation/wording'

/** Something to show on a line of the user's files. */
export interface Mark {
  readonly file: string
  readonly line: number
  readonly column?: number
  readonly severity: Finding['severity']
  readonly title: string
  readonly message: string
  /** Whether it is written out under its line, and not only on hover. */
  readonly prominent: boolean
  readonly fixes: readonly Fix[]
}

type Place = Pick<Mark, 'file' | 'line' | 'column'>

const placesOf = (causes: readonly Cause[]): Place[] =>
  causes.flatMap(({ file, line, column }) => (file && line ? [{ file, line, column }] : []))

export function marksOf(verdict: Verdict): Mark[] {
  // The other causes are only what else the task read, so to mark them would cry wolf.
  const ofFailure = (failure: Failure): Mark[] =>
    placesOf(failure.causes)
      .slice(0, 1)
      .map((place) => ({
        ...place,
        severity: 'error',
        title: `${failingPhase(verdict, failure)?.title ?? 'The run'} will fail`,
        message: failure.message,
        prominent: true,
        fixes: failure.fixes,
      }))

  const ofFinding = ({ id, severity, causes, message, fixes }: Finding): Mark[] =>
    placesOf(causes).map((place, rank) => ({
      ...place,
      severity,
      title: id,
      message,
      prominent: severity === 'error' && rank === 0,
      fixes,
    }))

  return [
    ...[verdict.failure ?? [], verdict.laterFailures].flat().flatMap(ofFailure),
    ...verdict.findings.filter(({ silenced }) => silenced === undefined).flatMap(ofFinding),
  ]
}

export const marksOfProblem = ({ span, message, fix }: Problem): Mark[] =>
  span
    ? [{ ...span, severity: 'error', title: 'This cannot be read', message, prominent: true, fixes: fix ? [fix] : [] }]
    : []
