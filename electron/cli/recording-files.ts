import { readFileSync, statSync } from 'node:fs'
import { InputError } from '../../simulator/base/errors'
import { plural, printable } from '../../simulator/base/text'
import { recordedPhases } from '../../simulator/openshift/recorded-phases'
import { beginsRecording, summarize, titleOf, type Recording } from '../../simulator/recording'

/** A slip such as `-o hosts` must not cost the user a file. */
export function checkOutput(path: string): void {
  if (
    statSync(path, { throwIfNoEntry: false })?.size &&
    !beginsRecording(readFileSync(path).toString('utf8', 0, 200))
  ) {
    throw new InputError(`${path} exists and is not a recording. Name another file.`)
  }
}

const OUTCOMES = { complete: 'succeeded', failed: 'failed', interrupted: 'was interrupted', unfinished: 'is cut off' }

/** One line, such as `failed in Health Check at "Check memory" on web1 (120 task results)`. */
export function describeRun(recording: Recording): string {
  const summary = summarize(recording)
  const { outcome, failures, failedHosts, error, current, resultCount } = summary
  const phase = recordedPhases(recording, summary).stoppedIn
  const task = failures[0]?.task ?? current
  const parts = [
    OUTCOMES[outcome],
    phase && outcome !== 'complete' && `in ${phase.title}`,
    task?.name && `at "${titleOf(task)}"`,
    failedHosts.length > 0 &&
      `on ${failedHosts.length > 2 ? plural(failedHosts.length, 'host') : failedHosts.join(' and ')}`,
    `(${error ?? plural(resultCount, 'task result')})`,
  ]
  return printable(parts.filter(Boolean).join(' '))
}
