import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { resolveFrom } from '../../../simulator/base/paths'
import { MASK } from '../../../simulator/base/secrets'
import { entriesOf, importedBy } from '../../../simulator/openshift/phases/outline'
import type { TreeDescription } from '../../../simulator/openshift/tree'
import {
  formatEvent,
  isJsonObject,
  recordingsOf,
  summarize,
  type Recording,
  type RecordingEvent,
} from '../../../simulator/recording'
import { pyStr } from '../../../simulator/values'
import { diskFiles } from '../disk-files'
import type { Workspace } from '../workspaces'
import { treeOf } from './ansible'
import { FILES, type Attempt, type AttemptRecord, type Overrides, type Step } from './attempt'
import { addAttempt, nextNumber } from './history'
import { hostsOf, ranElsewhere } from './other-hosts'
import type { PlanStep } from './phase-state'
import { refuseIfBusy } from './proposal'
import { resultOf } from './result'
import { historyOf } from './standing'
import { stepFor, UNINSTALL } from './steps'

/** A run that was made without Phasecast. */
export interface ForeignRun {
  readonly events: readonly RecordingEvent[]
  readonly source: string
  /** What only the exported script knows. */
  readonly script?: {
    readonly playbook: string
    readonly exit?: number
    readonly error?: string
    readonly inventory: AttemptRecord['inventory']
    fill(folder: string): void
  }
}

/** The share of a run's plays that a playbook must have, since some names are templates. */
const LIKENESS = 0.8

function playNames(tree: TreeDescription, playbook: string, importers: readonly string[] = []): string[] {
  if (importers.includes(playbook)) return []
  return entriesOf(tree, playbook).flatMap((entry) => {
    const imported = importedBy(tree, playbook, entry)
    return imported
      ? playNames(tree, imported, [...importers, playbook])
      : pyStr(entry.get('name') ?? entry.get('hosts') ?? '')
  })
}

/** A log does not name its playbook, so its plays must tell. Where several have them all, the shortest is taken. */
function playbookOf(recording: Recording, workspace: Workspace, plan: readonly PlanStep[]): string | undefined {
  const [tree, plays] = [treeOf(workspace), new Set(recording.tasks.map(({ play }) => play))]
  const candidates = [workspace.playbook, ...plan.map(({ playbook }) => playbook), UNINSTALL].map((playbook) => {
    const names = new Set(playNames(tree, resolveFrom(workspace.root, playbook)))
    return { playbook, size: names.size, shared: [...plays].filter((play) => names.has(play)).length }
  })
  const most = Math.max(...candidates.map(({ shared }) => shared))
  if (most === 0 || most < LIKENESS * plays.size) return undefined
  const best = candidates.filter(({ shared }) => shared === most).sort((a, b) => a.size - b.size)
  // Every playbook begins with the same plays, so a run that got no further could be any of them.
  return best.length > 2 && summarize(recording).outcome !== 'complete' ? workspace.playbook : best[0]!.playbook
}

function stepOf(
  recording: Recording | undefined,
  named: string | undefined,
  workspace: Workspace,
  plan: readonly PlanStep[],
): Step {
  const known = named !== undefined && diskFiles.kind(resolveFrom(workspace.root, named))
  const playbook = known ? named : recording && playbookOf(recording, workspace, plan)
  const { limit, tags, skipTags, startAtTask, check } = recording?.start.options ?? {}
  // A run on some hosts, of some tasks or in check mode completes no phase.
  const partly = limit || startAtTask || check || skipTags?.length || tags?.some((tag) => tag !== 'all')
  const step = stepFor(workspace, plan, playbook ?? workspace.playbook)
  if (partly) return { kind: 'playbook', title: `Part of ${step.playbook}`, playbook: step.playbook }
  // The checkpoints of a wrapper playbook or of a paste still count.
  return playbook ? step : { kind: 'install', title: named ?? 'Unknown playbook', playbook: named ?? '' }
}

/** A recording holds a digest in each secret's place. */
const overridesIn = (recording: Recording | undefined): Overrides =>
  JSON.parse(JSON.stringify(recording?.inventory?.extraVars ?? {}), (_, value) =>
    isJsonObject(value) && '$secret' in value ? MASK : value,
  )

/** A log's times name no zone, so they are taken to be this machine's, and show as the log has them. */
function startOf({ start: { time, source } }: Recording): string | undefined {
  if (time === undefined) return undefined
  const written = new Date(time * 1000).toISOString()
  return source === 'log' ? new Date(written.slice(0, -1)).toISOString() : written
}

/** The inventory's event is salted anew at each import. */
const digestOf = ({ events, script }: ForeignRun, position: number): string =>
  createHash('sha256')
    .update(JSON.stringify([events.filter(({ event }) => event !== 'inventory'), script && position]))
    .digest('hex')

/** Adds runs to the history, oldest first, so that they set the phases. Gives those that were not there already. */
export async function adoptRuns(
  workspace: Workspace,
  plan: readonly PlanStep[],
  runs: readonly ForeignRun[],
): Promise<Attempt[]> {
  const first = nextNumber(workspace.id)
  const history = await historyOf(workspace)
  refuseIfBusy(history)
  const hosts = await hostsOf(workspace)
  const adopted: Attempt[] = []
  for (const [position, run] of runs.entries()) {
    const { events, script } = run
    const digest = digestOf(run, position)
    const [recording] = recordingsOf(events)
    if (history.attempts.some((attempt) => attempt.digest === digest)) continue
    if (!script && !recording?.tasks.length && !recording?.reports.length) continue
    const step = stepOf(recording, script?.playbook ?? recording?.start.playbook, workspace, plan)
    const isElsewhere = !script && recording && hosts && ranElsewhere(recording, hosts)
    const record: AttemptRecord = {
      step: isElsewhere ? { kind: 'playbook', title: `${step.title}, on other hosts`, playbook: step.playbook } : step,
      started: recording && startOf(recording),
      origin: script ? 'script' : 'log',
      overrides: overridesIn(recording),
      inventory: script?.inventory ?? { version: '', files: [] },
      digest,
      source: run.source,
      result: resultOf(recording, script?.exit, script?.error),
    }
    const fill = (folder: string): void => {
      if (recording) writeFileSync(join(folder, FILES.recording), events.map(formatEvent).join(''), { mode: 0o600 })
      script?.fill(folder)
    }
    adopted.push(await addAttempt(workspace.id, first + adopted.length, record, fill))
  }
  return adopted
}
