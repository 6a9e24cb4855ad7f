import { groupBy } from '../../base/group-by'
import type { Step } from '../../engine/run'
import { titleOf, type RecordedTask, type Recording } from '../recording'
import type { Matcher } from './matcher'

/**
 * A title as every Ansible would print it. Some versions leave out the role where the name holds it, from 2.7 an
 * unnamed `include_role` is followed by its role, and from 2.10 an action may have its collection before it.
 */
const plainTitle = (title: string): string =>
  title
    .trim()
    .replace(/include_role : \S+$/, 'include_role')
    .replace(/^\S+ : /, '')
    .replace(/^ansible\.(builtin|legacy)\./, '')

/** The tasks of one play of a log, and how far the simulation has come through them. */
class LoggedPlay {
  readonly tasks: RecordedTask[] = []
  visited = false
  private positions?: Map<string, number[]>
  private readonly taken = new Set<number>()
  /** The last match that cannot be a coincidence, and the last of any kind. */
  private anchor = -1
  private cursor = -1
  private inStep = true

  constructor(readonly name: string) {}

  isNext(title: string): boolean {
    const next = this.tasks[this.cursor + 1]
    return next !== undefined && plainTitle(titleOf(next)) === title
  }

  /**
   * A title that comes next, or that the play has only once, is certain. A repeated one such as `set_fact` is looked
   * for further on only while the two runs agree, and does not move the anchor until the next step bears it out.
   */
  find(title: string): RecordedTask | undefined {
    this.positions ??= groupBy(this.tasks.keys(), (at) => plainTitle(titleOf(this.tasks[at] as RecordedTask)))
    const all = this.positions.get(title) ?? []
    const next = [this.cursor + 1, this.anchor + 1].find((at) => all.includes(at) && !this.taken.has(at))
    const certain = next ?? (all.length === 1 && !this.taken.has(all[0] ?? -1) ? all[0] : undefined)
    const found = certain ?? (this.inStep ? all.find((at) => at > this.anchor && !this.taken.has(at)) : undefined)
    this.inStep = found !== undefined
    if (found === undefined) return undefined
    if (certain !== undefined) this.taken.add((this.anchor = certain))
    return this.tasks[(this.cursor = found)]
  }
}

/** For logs, which name no files and repeat half of their task names: follows the log in step with the simulation. */
export class LogAligner implements Matcher {
  private readonly plays: LoggedPlay[] = []
  private reached = -1
  private play?: { readonly name: string; readonly logged: LoggedPlay | undefined }
  private task: RecordedTask | undefined

  constructor({ tasks }: Recording) {
    // Each batch of a `serial` play has a banner of its own.
    for (const task of tasks) {
      if (this.plays.at(-1)?.name !== task.play) this.plays.push(new LoggedPlay(task.play))
      this.plays.at(-1)?.tasks.push(task)
    }
  }

  begin(step: Step): RecordedTask | undefined {
    const name = step.play.name.trim()
    if (this.play?.name !== name) this.play = { name, logged: this.enter(name) }
    const title = plainTitle(step.title)
    if (this.play.logged) return (this.task = this.play.logged.find(title))
    // A paste may begin in the middle of a play, and a release may split one or rename it. Only a task with a name of
    // its own, or one that follows a match, can be placed then, in what is left of the last play.
    const last = this.plays[this.reached] ?? (this.plays[0]?.name === '' ? this.plays[0] : undefined)
    return (this.task = step.rawName || (this.task && last?.isNext(title)) ? last?.find(title) : undefined)
  }

  taskOn(): RecordedTask | undefined {
    return this.task
  }

  private enter(name: string): LoggedPlay | undefined {
    const fits = (play: LoggedPlay): boolean => play.name === name && !play.visited
    const ahead = this.plays.findIndex((play, at) => at > this.reached && fits(play))
    const at = ahead >= 0 ? ahead : this.plays.findIndex(fits)
    const play = this.plays[at]
    if (play) [play.visited, this.reached] = [true, at]
    return play
  }
}
