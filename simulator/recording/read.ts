import { decodeDocument } from '../base/decode'
import { InputError } from '../base/errors'
import type { Files } from '../base/files'
import { Masker } from '../base/secrets'
import { sealInventory } from './digest'
import { FORMAT, type InventorySnapshot, type RecordingEvent } from './format'
import { chunksOf, forEachLine } from './lines'
import { LogParser } from './log/parser'
import { dropSecrets } from './log/secrets'
import { parseEvent } from './parse-event'
import { RecordingReader, type Recording } from './recording'
import { maskerFor } from './redact'

export interface ImportOptions {
  /** The inventory of the log's last run. Earlier runs stay bare, since it may have been edited between them. */
  readonly inventory?: InventorySnapshot
  /** Values that came out of a vault, and any others to keep out. */
  readonly secrets?: Iterable<string>
}

function eventsOf(parser: LogParser, file: string, { inventory, secrets = [] }: ImportOptions): RecordingEvent[][] {
  const runs = parser.finish()
  if (runs.length === 0) throw new InputError(`${file} is neither a recording nor the output of ansible-playbook.`)
  const masker = inventory ? maskerFor(inventory, secrets) : new Masker(secrets)
  dropSecrets(runs, masker, parser.secrets)
  if (inventory) runs.at(-1)?.splice(1, 0, sealInventory(inventory, masker))
  return runs
}

/** The events of each run in a log, without secrets. Throws InputError where it holds no run. */
export function importLog(chunks: Iterable<Uint8Array>, file: string, options: ImportOptions = {}): RecordingEvent[][] {
  const parser = new LogParser(file)
  let isFirst = true
  forEachLine(chunks, file, (line) => {
    if (isFirst && beginsRecording(line))
      throw new InputError(`${file} is a recording already. Give it to --recording.`)
    isFirst = false
    parser.add(line)
  })
  if (isFirst) throw new InputError(`${file} is empty.`)
  return eventsOf(parser, file, options)
}

export function recordingsOf(events: Iterable<RecordingEvent>): Recording[] {
  const reader = new RecordingReader()
  for (const event of events) reader.add(event)
  return reader.recordings
}

/** Whether a file's first line is a recording's, though it may be damaged. */
export const beginsRecording = (line: string): boolean =>
  line.startsWith('{"event":') || (line.startsWith('{') && line.includes(FORMAT))

/** Each run in a recording or a plain log, oldest first. Throws InputError. */
export function parseRecordings(bytes: Uint8Array, file: string): Recording[] {
  const [reader, parser] = [new RecordingReader(file), new LogParser(file)]
  let isRecording: boolean | undefined
  forEachLine(chunksOf(bytes), file, (line) => {
    if (line !== '') isRecording ??= beginsRecording(line)
    if (isRecording) reader.addLine(line)
    else parser.add(line)
  })
  if (isRecording === undefined) return []
  if (!isRecording) return recordingsOf(eventsOf(parser, file, {}).flat())
  if (reader.recordings.length > 0) return reader.recordings
  throw new InputError('The first line of this recording is damaged or missing.', { file, line: 1, column: 1 })
}

/** The events of each run in a recording, as they are stored. Undefined where it is no recording, as a log is not. */
export function storedRuns(bytes: Uint8Array, file: string): RecordingEvent[][] | undefined {
  if (!beginsRecording(decodeDocument(bytes.subarray(0, 1000)).trimStart())) return undefined
  const runs: RecordingEvent[][] = []
  forEachLine(chunksOf(bytes), file, (line) => {
    const event = parseEvent(line, file)
    if (event?.event === 'start') runs.push([])
    if (event) runs.at(-1)?.push(event)
  })
  return runs
}

const parsed = new Map<string, { readonly bytes: Uint8Array; readonly recordings: Recording[] }>()

/** The runs of all these files, in order. A file is parsed again only when its bytes have changed. */
export function readRecordings(files: Files, paths: readonly string[]): Recording[] {
  if (paths.length > 0) for (const path of parsed.keys()) if (!paths.includes(path)) parsed.delete(path)
  return paths.flatMap((path) => {
    const bytes = files.read(path)
    if (!bytes) throw new InputError(`The recording ${path} does not exist.`)
    let known = parsed.get(path)
    if (!known || Buffer.compare(known.bytes, bytes) !== 0) {
      parsed.set(path, (known = { bytes, recordings: parseRecordings(bytes, path) }))
    }
    if (known.recordings.length === 0) throw new InputError(`The recording ${path} is empty.`)
    return known.recordings
  })
}
