import { closeSync, fsyncSync, openSync, readFileSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { Masker } from '../../../simulator/base/secrets'
import { shorten } from '../../../simulator/base/text'
import { formatEvent, type Recording } from '../../../simulator/recording'
import { diskFiles } from '../disk-files'
import { FILES, type Attempt } from './attempt'
import { readAttemptIn, recordResult } from './history'
import { LiveRecording } from './live-recording'
import { resultOf } from './result'

const TAIL_BYTES = 16 * 1024
/** What only served to start the run. */
const SPENT = [FILES.overrides, FILES.wrapper, FILES.command, FILES.recorder, FILES.contact]

export function exitStatusIn(folder: string): number | undefined {
  const path = join(folder, FILES.exit)
  const text = diskFiles.kind(path) ? readFileSync(path, 'utf8').trim() : ''
  return /^\d+$/.test(text) ? Number(text) : undefined
}

/** Ansible tells callback plugins nothing of an error outside any task, so that is read from its output. */
export function errorIn(folder: string): string | undefined {
  const path = join(folder, FILES.output)
  if (!diskFiles.kind(path)) return undefined
  const [descriptor, tail] = [openSync(path, 'r'), Buffer.alloc(TAIL_BYTES)]
  const length = readSync(descriptor, tail, 0, TAIL_BYTES, Math.max(0, statSync(path).size - TAIL_BYTES))
  closeSync(descriptor)
  const [, line] =
    /^(?:ERROR! |(?=Another run ))(.+)/m.exec(stripVTControlCharacters(tail.toString('utf8', 0, length))) ?? []
  return line && shorten(new Masker().text(line), 500)
}

/** Tells later predictions how a run with no recap ended, and puts the recording on the disk for good. */
function seal(folder: string, recording: Recording, interrupted: boolean, message: string): void {
  const descriptor = openSync(join(folder, FILES.recording), 'a')
  try {
    if (!recording.end && !recording.abort) {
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
  const interrupted = result.outcome === 'interrupted'
  if (recording)
    seal(folder, recording, interrupted, (!interrupted && result.failures[0]?.message) || 'The run was cut off.')
  for (const name of SPENT) rmSync(join(folder, name), { recursive: true, force: true })
  return recordResult(attempt, result)
}
