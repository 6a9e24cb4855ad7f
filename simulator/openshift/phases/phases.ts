import { basename, relativeTo } from '../../base/paths'
import type { Run, Step } from '../../engine/run'
import { pyStr } from '../../values'
import type { TreeDescription } from '../tree'
import { checkpointsIn, fromCallbackTable, type Checkpoint } from './checkpoints'
import { wouldStart } from './foresee'
import { entriesOf, importedBy, plannedStarts } from './outline'
import { restartPlaybook } from './restart'

export interface PhaseOfRun {
  /** The checkpoint's key after `installer_phase_`. */
  readonly id: string
  readonly title: string
  /** The playbook that runs this phase alone, from the tree's root. */
  readonly playbook: string | null
  readonly reached: boolean
}

export interface Phases {
  /** In order, with those that a run which stopped early would have gone on to. */
  readonly list: readonly PhaseOfRun[]
  /** Whether they come from checkpoints, and not from the playbook's top-level entries. */
  readonly checkpointed: boolean
  /** Null outside any phase. */
  of(step: Step | undefined): string | null
}

export function phasesOf(run: Run, tree: TreeDescription, playbook: string): Phases {
  const phases = new Map<string, PhaseOfRun>()
  const add = (checkpoint: Checkpoint, holder: string, reached: boolean): void => {
    if (!phases.has(checkpoint.id)) phases.set(checkpoint.id, { ...describePhase(tree, checkpoint, holder), reached })
  }

  const ofSteps = new Map<Step | undefined, string | undefined>()
  let open: string[] = []
  for (const step of run.steps) {
    const taken = step.action === 'set_stats' ? step.results.find(({ status }) => status === 'ok') : undefined
    const checkpoints = checkpointsIn(taken?.args)
    for (const checkpoint of checkpoints) {
      // 3.7 starts Initialization on a group that is still empty, so only its end is seen.
      add(checkpoint, step.play.span.file, true)
      if (checkpoint.starts) open.push(checkpoint.id)
    }
    ofSteps.set(step, open.at(-1))
    for (const ended of checkpoints.filter(({ starts }) => !starts)) open = open.filter((id) => id !== ended.id)
  }

  if (run.failures.length > 0 || run.unsupported.length > 0) {
    const planned = plannedStarts(tree, playbook)
    const next = planned.findLastIndex(({ id }) => id === [...phases.keys()].at(-1)) + 1
    for (const start of planned.slice(next)) if (wouldStart(run, start)) add(start, start.file, false)
  }
  if (phases.size === 0) return phasesOfEntries(run, tree, playbook)
  return { list: [...phases.values()], checkpointed: true, of: (step) => ofSteps.get(step) ?? null }
}

export function describePhase(
  tree: TreeDescription,
  checkpoint: Checkpoint,
  holder: string,
): Omit<PhaseOfRun, 'reached'> {
  const { id } = checkpoint
  const { title, playbook } = checkpoint.title === undefined ? fromCallbackTable(tree, id) : checkpoint
  return {
    id,
    title: title ?? id.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase()),
    playbook: playbook === undefined ? null : restartPlaybook(tree, id, playbook, holder),
  }
}

/** A playbook without checkpoints has a phase for each of its plays and imports. */
function phasesOfEntries(run: Run, tree: TreeDescription, playbook: string): Phases {
  const lastReached = run.failures.length > 0 ? (run.plays.at(-1)?.entry ?? -1) : Infinity
  const ids = new Set<string>()
  const list = entriesOf(tree, playbook).map((entry, index): PhaseOfRun => {
    const imported = importedBy(tree, playbook, entry)
    const path = imported && relativeTo(tree.loader.files.realPath(tree.root), imported)
    // As written, since a templated name would change with the inventory, and could hold a secret.
    const title = pyStr(entry.get('name') ?? path ?? entry.get('hosts') ?? basename(playbook))
    const slug =
      title
        .toLowerCase()
        .replace(/\.ya?ml$/, '')
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('_') ?? 'play'
    const id = ids.has(slug) ? `${slug}_${index + 1}` : slug
    ids.add(id)
    // A private playbook leans on those that ran before it.
    return { id, title, playbook: path && !/(^|\/)private\//.test(path) ? path : null, reached: index <= lastReached }
  })
  return { list, checkpointed: false, of: (step) => (step && list[step.play.entry]?.id) ?? null }
}
