import { probesFor, type Probe } from '../../../simulator/openshift/diagnosis'
import { secondsOf, summarize, titleOf, type RecordedTask, type Recording } from '../../../simulator/recording'
import type { RunPhase } from './attempt'
import { phasesOfRun } from './result'

/** No wait shorter than this is worth a word, however quick the task usually is. */
const LEAST_SECONDS = 30
const TIMES_USUAL = 3
/** For a task that no recording has timed. Package installs and image pulls are silent for minutes when all is well. */
const UNTIMED_SECONDS = { retrying: 90, silent: 300 }

/** A task that is taking far longer than it should. */
export interface Stall {
  readonly kind: 'retrying' | 'silent'
  readonly seconds: number
  readonly usualSeconds?: number
  readonly retries: number
  readonly retriesLeft?: number
  /** Those that it is waiting for, where the recording tells. */
  readonly hosts: readonly string[]
  readonly probes: readonly Probe[]
}

export interface Progress {
  readonly phases: readonly RunPhase[]
  readonly task?: string
  readonly failedHosts: readonly string[]
  readonly stall?: Stall
}

const passed = ({ results }: RecordedTask): boolean =>
  [...results.values()].some(({ status }) => status === 'ok') &&
  [...results.values()].every(({ status }) => status === 'ok' || status === 'skipped')

/** The longest that a task of this title took in a run where it passed. */
export function usualSeconds(recordings: readonly Recording[], title: string): number | undefined {
  const times = recordings
    .flatMap(({ tasks }) => tasks.filter((task) => titleOf(task) === title && passed(task)))
    .flatMap((task) => secondsOf(task) ?? [])
  return times.length > 0 ? Math.max(...times) : undefined
}

function waitingHosts({ tasks }: Recording, task: RecordedTask): string[] {
  const retried = task.retries.flatMap(({ host }) => host ?? [])
  const before = tasks.findLast((other) => other !== task && other.play === task.play && other.results.size > 0)
  return [...new Set(retried.length > 0 ? retried : before?.results.keys())].filter((host) => !task.results.has(host))
}

function stallOf(recording: Recording, task: RecordedTask, quiet: number, usual: Usual): Stall | undefined {
  const kind = task.retries.length > 0 ? 'retrying' : 'silent'
  const seconds = quiet + (kind === 'retrying' ? (secondsOf(task) ?? 0) : 0)
  if (seconds < LEAST_SECONDS) return undefined
  const usualSeconds = usual(titleOf(task))
  if (seconds < (usualSeconds === undefined ? UNTIMED_SECONDS[kind] : TIMES_USUAL * usualSeconds)) return undefined
  const [retries, retriesLeft] = [task.retries.length, task.retries.at(-1)?.left]
  return {
    kind,
    seconds,
    usualSeconds,
    retries,
    retriesLeft,
    hosts: waitingHosts(recording, task),
    probes: probesFor(titleOf(task)),
  }
}

type Usual = (title: string) => number | undefined

/** Where a run that is going on has got to, `quietSeconds` after its last event. */
export function progressOf(recording: Recording | undefined, quietSeconds: number, usual: Usual): Progress {
  if (!recording) return { phases: [], failedHosts: [] }
  const summary = summarize(recording)
  const { current, failedHosts } = summary
  return {
    phases: phasesOfRun(recording, summary, 'running'),
    task: current && titleOf(current),
    failedHosts,
    stall: current && stallOf(recording, current, quietSeconds, usual),
  }
}
