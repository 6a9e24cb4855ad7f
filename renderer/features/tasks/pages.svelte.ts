import { SvelteMap } from 'svelte/reactivity'
import type { TaskFilter, TaskRow } from '../../../simulator/queries/task-results'
import { prediction } from '../../app/prediction.svelte'

const PAGE_ROWS = 250

/** The results of one search in one prediction. There may be a million, so they are fetched as they come into view. */
export class TaskPages {
  readonly #pages = new SvelteMap<number, readonly TaskRow[]>()

  private constructor(
    readonly filter: TaskFilter,
    readonly total: number,
    readonly firstFailed: number,
  ) {}

  static async search(filter: TaskFilter): Promise<TaskPages> {
    const { total, firstFailed, rows } = await prediction.query('task-results', { filter, start: 0, end: PAGE_ROWS })
    const found = new TaskPages(filter, total, firstFailed)
    found.#pages.set(0, rows)
    return found
  }

  at(index: number): TaskRow | undefined {
    return this.#pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS]
  }

  /** With half a page to spare on each side, so that steady scrolling never meets an empty row. */
  async fetch(from: number, to: number): Promise<void> {
    const [first, last] = [Math.max(0, from - PAGE_ROWS / 2), Math.min(this.total - 1, to + PAGE_ROWS / 2)]
    for (let page = Math.floor(first / PAGE_ROWS); page * PAGE_ROWS <= last; page++) {
      if (this.#pages.has(page)) continue
      this.#pages.set(page, [])
      const start = page * PAGE_ROWS
      this.#pages.set(
        page,
        (await prediction.query('task-results', { filter: this.filter, start, end: start + PAGE_ROWS })).rows,
      )
    }
  }
}
