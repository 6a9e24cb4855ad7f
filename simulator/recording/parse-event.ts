import { InputError } from '../base/errors'
import { FORMAT, FORMAT_VERSION, isJsonObject, type RecordingEvent } from './format'

type Check = (value: unknown) => boolean

const text: Check = (value) => typeof value === 'string'
const number: Check = Number.isFinite
const flag: Check = (value) => typeof value === 'boolean'
const texts: Check = (value) => Array.isArray(value) && value.every(text)
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value)
const oneOf =
  (...allowed: unknown[]): Check =>
  (value) =>
    allowed.includes(value)
const mapOf =
  (check: Check): Check =>
  (value) =>
    isJsonObject(value) && Object.values(value).every(check)

function shape(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields)
  return (value) => isJsonObject(value) && checks.every(([name, check]) => check(value[name]))
}

/** A recording from someone else must not be able to ask for hours of key stretching. */
const MAX_ROUNDS = 200_000

const t = optional(number)
const outcome = shape({
  t,
  task: number,
  host: text,
  status: oneOf('ok', 'skipped', 'failed', 'ignored', 'rescued'),
  changed: optional(flag),
  args: optional(isJsonObject),
  result: optional(isJsonObject),
})

/** Checked by hand, since loading a schema library would cost a prediction more than reading the recording does. */
const SHAPES: Record<RecordingEvent['event'], Check> = {
  start: shape({
    format: oneOf(FORMAT),
    version: number,
    source: oneOf('recorder', 'log'),
    time: optional(number),
    ansible: optional(text),
    root: optional(text),
    playbook: optional(text),
    options: optional(isJsonObject),
  }),
  inventory: shape({
    folders: optional(texts),
    salt: text,
    rounds: (rounds) => Number.isInteger(rounds) && Number(rounds) > 0 && Number(rounds) <= MAX_ROUNDS,
    groups: mapOf(shape({ hosts: texts, children: texts, vars: isJsonObject })),
    hosts: mapOf(isJsonObject),
    extraVars: isJsonObject,
  }),
  facts: shape({ host: text, facts: isJsonObject }),
  play: shape({ t, name: text }),
  task: shape({
    t,
    id: number,
    name: text,
    shown: optional(text),
    role: optional(text),
    action: optional(text),
    path: optional(text),
    includes: optional(texts),
  }),
  retry: shape({ t, task: number, host: optional(text), left: number }),
  item: outcome,
  result: outcome,
  end: shape({ t, hosts: texts, failedHosts: texts }),
  abort: shape({ t, interrupted: flag, message: text }),
  report: shape({ title: text, lines: texts }),
}

export function parseJsonOrNothing(source: string): unknown {
  try {
    return JSON.parse(source)
  } catch {
    return undefined
  }
}

/** Undefined for a line that is damaged or cut off. Throws InputError at the start of a newer format. */
export function parseEvent(line: string, file = 'the recording'): RecordingEvent | undefined {
  const data = parseJsonOrNothing(line)
  if (!isJsonObject(data) || typeof data.event !== 'string' || !Object.hasOwn(SHAPES, data.event)) return undefined
  if (data.format === FORMAT && typeof data.version === 'number' && data.version > FORMAT_VERSION) {
    throw new InputError(
      `${file} is in version ${data.version} of the recording format, and this Phasecast reads version ${FORMAT_VERSION}. Update Phasecast.`,
    )
  }
  return SHAPES[data.event as RecordingEvent['event']](data) ? (data as unknown as RecordingEvent) : undefined
}
