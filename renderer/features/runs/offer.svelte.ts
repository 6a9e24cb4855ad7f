import type { Api } from '../../../electron/service/api'
import type { Choice, Concern, Overrides } from '../../../electron/service/runs'
import type { TypedOverride } from '../../../electron/service/runs/overrides'
import type { RunOptions } from '../../../electron/service/runs/settings'
import { api } from '../../app/api.svelte'
import { prediction } from '../../app/prediction.svelte'
import { messageOf } from '../../app/toasts.svelte'
import { runs } from './runs.svelte'

type Answer<Name extends keyof Api['runs']> = Awaited<ReturnType<Api['runs'][Name]>>

/** The commands that a run would start, and their predictions as they come in. */
export class Offer {
  proposal = $state.raw<Answer<'propose'>>()
  overrides = $state.raw<Overrides>({})
  /** One for each command, up to the first that is predicted to fail. */
  forecasts = $state.raw<readonly Answer<'forecast'>[]>([])
  error = $state<string>()
  /** False while what is shown speaks of older input. */
  current = $state(false)
  readonly concerns: readonly Concern[] = $derived([
    ...(this.proposal?.concerns ?? []),
    ...this.forecasts.flatMap(({ concern }) => concern ?? []),
  ])
  #round = 0

  outdate(): void {
    this.#round++
    this.current = false
  }

  async load(choice: Choice, typed: readonly TypedOverride[], options: RunOptions): Promise<void> {
    const round = this.#round
    try {
      // The plan must be that of the text that was just saved.
      if (prediction.state === 'done') await runs.refreshPlan()
      const overrides = await api.runs.readOverrides(typed)
      if (round !== this.#round) return
      const proposal = await api.runs.propose({ ...runs.planned, choice, overrides, options })
      for (let index = 0; index < proposal.runs.length && round === this.#round; index++) {
        if (index === 0) Object.assign(this, { proposal, overrides, forecasts: [], error: undefined })
        const answer = await api.runs.forecast({ token: proposal.token, index })
        if (round !== this.#round) return
        this.forecasts = [...this.forecasts, answer]
        this.current = true
        if (answer.concern) return
      }
    } catch (error) {
      if (round === this.#round) Object.assign(this, { error: messageOf(error), current: false })
    }
  }
}
