import { closeSync, fsyncSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { filesUnder } from '../../../simulator/base/files'
import { Masker } from '../../../simulator/base/secrets'
import { shorten } from '../../../simulator/base/text'
import { formatEvent, type Recording } from '../../../simulator/recording'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { StoreError } from '../store'
import { FILES, type Attempt, type Result } from './attempt'
import { readAttemptIn, recordResult } from './history'
import { LiveRecording } from './live-recording'
import { readPart } from './read-part'
import { resultOf } from './result'
import { secretsInFiles } from './snapshot'

const TAIL_BYTES = 16 * 1024
/** What only served to start the run. */
const SPENT = [FILES.overrides, FILES.wrapper, FILES.command, FILES.recorder, FILES.contact]

export function exitStatusIn(folder: string): number | undefined {
  const text = readPart(join(folder, FILES.exit), 16).trim()
  return /^\d+$/.test(text) ? Number(text) : undefined
}

const secretsInCopy = (folder: string): string[] =>
  secretsInFiles(
    filesUnder(diskFiles, toSimulatorPath(folder), () => true).map((path) => ({ path, bytes: readFileSync(path) })),
  )

/** Ansible tells callback plugins nothing of an error outside any task, so that is read from its output. */
export function errorIn(folder: string): string | undefined {
  const tail = stripVTControlCharacters(readPart(join(folder, FILES.output), -TAIL_BYTES))
  // From 2.19 it begins `[ERROR]:`, and so does each task's failure.
  const [, line] = /^(?:ERROR! |\[ERROR\]: (?!Task failed)|(?=Another run ))(.+)/m.exec(tail) ?? []
  return line && shorten(new Masker(secretsInCopy(join(folder, FILES.inventory))).text(line), 500)
}

/** Tells later predictions how a run with no recap ended, and puts the recording on the disk for good. */
function seal(folder: string, recording: Recording, { outcome, failures }: Result): void {
  const interrupted = outcome === 'interrupted'
  const message = (!interrupted && failures[0]?.message) || 'The run was cut off.'
  const descriptor = openSync(join(folder, FILES.recording), 'a')
  try {
    if (outcome !== 'complete' && !recording.end && !recording.abort) {
      writeFileSync(descriptor, `\n${formatEvent({ event: 'abort', interrupted, message })}`)
    }
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Writes down the result of a run that is over. Any process may, at any later time. */
export async function settle(attempt: Attempt): Promise<Attempt> {
  const { folder } = attempt
  const settled = readAttemptIn(folder)?.result
  if (settled) return { ...attempt, result: settled }
  const recording = new LiveRecording(folder).read()
  const result = resultOf(recording, exitStatusIn(folder), errorIn(folder))
  try {
    for (const name of SPENT) rmSync(join(folder, name), { recursive: true, force: true })
    if (recording) seal(folder, recording, result)
    return await recordResult(attempt, result)
  } catch (error) {
    if (!(error instanceof StoreError || (error instanceof Error && 'syscall' in error))) throw error
    // On a full or read-only disk the result still shows. It is worked out again, and written, another time.
    return { ...attempt, result }
  }
}
