import { groupBy } from '../../base/group-by'
import { relativeTo } from '../../base/paths'
import type { Step } from '../../engine/run'
import type { RecordedTask, Recording } from '../recording'

/** Finds the recorded task of each simulated step. It must be shown every step, in order. */
export interface Matcher {
  /** Moves on to a step, and gives its recorded task on whichever hosts. */
  begin(step: Step): RecordedTask | undefined
  /** The task in which `recordedHost` did what `host` is doing in the current step. */
  taskOn(host: string, recordedHost: string): RecordedTask | undefined
}

const FACT_GATHERING = 'Gathering Facts'

const tookPart = (task: RecordedTask): string[] => [...new Set([...task.results.keys(), ...task.items.keys()])]

function push<Key, Entry>(lists: Map<Key, Entry[]>, key: Key, entry: Entry): void {
  const list = lists.get(key)
  if (list) list.push(entry)
  else lists.set(key, [entry])
}

/** Lines are left out, so that a patch to the tree does not hide the tasks below it. */
const keyOf = (play: string, role: string | undefined, files: readonly string[], name: string): string =>
  name === FACT_GATHERING ? play : [play, role, ...files, name].join('\0')

/** The tasks of one key, and how many of them the simulation has used. */
interface Namesakes {
  readonly tasks: readonly RecordedTask[]
  byHost?: Map<string, RecordedTask[]>
  steps: number
  readonly turns: Map<string, number>
}

/** For the recorder's recordings: a task is known by its play, role, includes, file and name, and its turn among those. */
export class KeyMatcher implements Matcher {
  private readonly byKey = new Map<string, Namesakes>()
  private current?: { readonly step: Step; readonly namesakes: Namesakes }

  constructor(
    recording: Recording,
    private readonly root: string,
  ) {
    const groups = groupBy(recording.tasks, ({ play, role, includes = [], path = '', name }) =>
      keyOf(play, role, [...includes, path.replace(/:\d+$/, '')], name),
    )
    for (const [key, tasks] of groups) this.byKey.set(key, { tasks, steps: 0, turns: new Map() })
  }

  begin(step: Step): RecordedTask | undefined {
    if (this.current) {
      const { turns } = this.current.namesakes
      for (const { host } of this.current.step.results) turns.set(host, (turns.get(host) ?? 0) + 1)
    }
    const files = step.span ? [...step.includes, step.span].map(({ file }) => relativeTo(this.root, file)) : []
    const name = step.span ? step.rawName || step.action : FACT_GATHERING
    const namesakes = this.byKey.get(keyOf(step.play.name, step.role, files, name))
    this.current = namesakes && { step, namesakes }
    return namesakes?.tasks[namesakes.steps++]
  }

  taskOn(host: string, recordedHost: string): RecordedTask | undefined {
    const namesakes = this.current?.namesakes
    if (!namesakes) return undefined
    if (!namesakes.byHost) {
      namesakes.byHost = new Map()
      for (const task of namesakes.tasks) for (const name of tookPart(task)) push(namesakes.byHost, name, task)
    }
    return namesakes.byHost.get(recordedHost)?.[namesakes.turns.get(host) ?? 0]
  }
}
