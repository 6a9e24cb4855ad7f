import { InputError } from '../../base/errors'
import { dirname, resolveFrom } from '../../base/paths'
import { shortName } from '../../playbook'
import { isDict, type Dict, type Value } from '../../values'
import type { TreeDescription } from '../tree'
import { checkpointsIn, type Checkpoint } from './checkpoints'

/** The start of a phase, as read from the playbooks without running them. */
export interface PlannedStart extends Checkpoint {
  /** The playbook that holds it. */
  readonly file: string
  /** The `when` of each import that leads to it. */
  readonly conditions: readonly Value[]
}

const listOf = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value]

function valueOf(mapping: Dict, ...actions: string[]): Value | undefined {
  for (const [key, value] of mapping) if (actions.includes(shortName(String(key)))) return value
  return undefined
}

/** The plays and imports of a playbook. None where it does not load, which the run itself reports. */
export function entriesOf({ loader }: TreeDescription, playbook: string): Dict[] {
  try {
    return loader.files.kind(playbook) === 'file' ? listOf(loader.load(playbook)).filter(isDict) : []
  } catch (error) {
    if (error instanceof InputError) return []
    throw error
  }
}

export function importedBy({ loader }: TreeDescription, playbook: string, entry: Dict): string | undefined {
  const target = valueOf(entry, 'import_playbook', 'include')
  if (typeof target !== 'string') return undefined
  return resolveFrom(loader.files.realPath(dirname(playbook)), target.trim().split(/\s+/)[0] ?? '')
}

export function plannedStarts(tree: TreeDescription, file: string, importers: readonly string[] = []): PlannedStart[] {
  if (importers.includes(file)) return []
  return entriesOf(tree, file).flatMap((entry) => {
    const imported = importedBy(tree, file, entry)
    if (imported !== undefined) {
      const starts = plannedStarts(tree, imported, [...importers, file])
      return starts.map((start) => ({ ...start, conditions: [...listOf(entry.get('when')), ...start.conditions] }))
    }
    const tasks = ['pre_tasks', 'tasks', 'post_tasks'].flatMap((key) => listOf(entry.get(key))).filter(isDict)
    return tasks.flatMap((task) =>
      checkpointsIn(valueOf(task, 'set_stats'))
        .filter(({ starts }) => starts)
        .map((checkpoint) => ({ ...checkpoint, file, conditions: listOf(task.get('when')) })),
    )
  })
}
