export * from './format'
export { parseEvent } from './parse-event'
export {
  beginsRecording,
  importLog,
  parseRecordings,
  readRecordings,
  recordingsOf,
  storedRuns,
  type ImportOptions,
} from './read'
export { Recording, RecordingReader, secondsOf, titleOf, type RecordedTask } from './recording'
export { maskerFor, maskJson, secretsIn, secretsInSettings } from './redact'
export { recordedKey } from './replay/past-run'
export { replay, type RecordedRisk, type Replay, type ReplayOptions } from './replay/replay'
export { plain, snapshotOf } from './snapshot'
export { messageOf, summarize, type RecordedFailure, type Summary } from './summary'
