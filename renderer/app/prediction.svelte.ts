import type { Problem } from '../../electron/service/prediction/feature'
import type { Progress } from '../../electron/service/simulator'
import type { Verdict } from '../../simulator/explain/verdict'
import type { QueryName, QueryParams, QueryResult } from '../../simulator/queries'
import { editor } from '../editor/editor.svelte'
import { api, onEvent } from './api.svelte'
import { messageOf } from './toasts.svelte'
import { workspace } from './workspace.svelte'

/** How long a pause in typing is. */
export const PAUSE_MS = 160
const QUICK_MS = 8000

class Prediction {
  /** The latest verdict. It speaks of the text as it is now only while `current` is true. */
  verdict = $state.raw<Verdict>()
  /** Why the latest try gave no verdict. */
  problem = $state.raw<Problem>()
  state = $state<'working' | 'done' | 'stopped'>('working')
  progress = $state.raw<Progress>()
  /** An exercise sets this. Nothing of the prediction may then be shown. */
  hidden = $state(false)
  readonly current = $derived(this.state === 'done' && !this.problem)
  #round = 0
  #timer?: number
  #asking = false
  #tookMs = 0

  constructor() {
    onEvent('prediction.progress', (progress) => void (this.#asking && (this.progress = progress)))
  }

  /** Marks the verdict as out of date at once, and predicts again after `delay`. */
  refresh(delay = 0): void {
    const round = this.#supersede('working')
    this.#timer = window.setTimeout(() => this.#predict(round), delay)
  }

  /**
   * Nothing watches the playbooks, or the files that an inventory names. This looks again without marking the
   * verdict as out of date, unless that would keep the simulator busy for long.
   */
  recheck(): void {
    if (this.state === 'done' && this.#tookMs < QUICK_MS) void this.#predict(this.#supersede('done'))
  }

  stop(): void {
    this.#supersede('stopped')
  }

  /** For a workspace that closes. */
  reset(): void {
    this.#supersede('working')
    this.verdict = this.problem = undefined
    this.hidden = false
  }

  /** Asks about the latest verdict's simulation. */
  query<Name extends QueryName>(name: Name, params: QueryParams<Name>): Promise<QueryResult<Name>> {
    return api.prediction.query({ workspace: workspace.id, name, params }) as Promise<QueryResult<Name>>
  }

  /** The same for `loaded`: it is asked again for each new verdict, and not before the first. */
  follow<Name extends QueryName>(name: Name, params: QueryParams<Name>): Promise<QueryResult<Name>> | undefined {
    return this.verdict && this.query(name, params)
  }

  #supersede(state: Prediction['state']): number {
    clearTimeout(this.#timer)
    if (this.#asking) api.prediction.cancel().catch(() => undefined)
    this.#asking = false
    this.state = state
    this.progress = undefined
    return ++this.#round
  }

  async #predict(round: number): Promise<void> {
    this.#asking = true
    const started = performance.now()
    const { verdict, problem } = await api.prediction
      .predict({ workspace: workspace.id, overlay: editor.overlay })
      .catch((error) => ({ verdict: undefined, problem: { message: messageOf(error) } }))
    if (round !== this.#round) return
    this.#asking = false
    this.#tookMs = performance.now() - started
    if (this.current && JSON.stringify(verdict) === JSON.stringify(this.verdict)) return
    this.verdict = verdict ?? this.verdict
    this.problem = problem
    this.progress = undefined
    this.state = 'done'
  }
}

export const prediction = new Prediction()
