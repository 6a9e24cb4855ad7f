import { statSync } from 'node:fs'
import { InputError } from '../../simulator/base/errors'
import { plural, printable } from '../../simulator/base/text'
import { recordedPhases } from '../../simulator/openshift/recorded-phases'
import { beginsRecording, summarize, titleOf, type Recording } from '../../simulator/recording'
import { parseEvent } from '../../simulator/recording/parse-event'
import { readPart } from '../service/runs/read-part'

const START_BYTES = 2 ** 16

/**
 * Refuses a file that holds something else, or a recording in a newer format: a slip such as `-o hosts` must not cost
 * the user a file. Gives whether there is a recording.
 */
export function checkOutput(path: string): boolean {
  const found = statSync(path, { throwIfNoEntry: false })
  if (found?.isDirectory()) throw new InputError(`${path} is a folder. Name a file.`)
  if (!found?.size) return false
  const [start = ''] = readPart(path, START_BYTES).split('\n', 1)
  if (!beginsRecording(start)) throw new InputError(`${path} exists and is not a recording. Name another file.`)
  parseEvent(start, path)
  return true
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
