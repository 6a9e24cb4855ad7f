import { untrack } from 'svelte'
import type { AnsibleStatus, AttemptView, Overrides, Overview, PlanStep } from '../../../electron/service/runs'
import { api, onEvent } from '../../app/api.svelte'
import { prediction } from '../../app/prediction.svelte'
import { messageOf, toast } from '../../app/toasts.svelte'
import { workspace } from '../../app/workspace.svelte'
import { terminals } from './terminal/terminals.svelte'

/** The command line shares the workspace, so the window looks even when nothing runs. */
const POLL_MS = { open: 700, idle: 3000 }
const NOTHING: Overview = { attempts: [], states: {}, remaining: [] }

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

/** What has really happened on the open workspace. */
class Runs {
  /** The plan that `overview` speaks of. It stays while the inventory cannot be read. */
  plan = $state.raw<readonly PlanStep[]>([])
  overview = $state.raw(NOTHING)
  /** False until the first overview has come. */
  known = $state(false)
  /** Why the history cannot be read. */
  problem = $state<string>()
  ansible = $state.raw<AnsibleStatus>()
  pretendHosts = $state(false)
  /** The attempt that is open in the history. */
  selected = $state<number>()
  /** History masks secrets, so this window keeps the last overrides whole, to use again or to write down. */
  lastRun = $state.raw<{ readonly token: string; readonly overrides: Overrides }>()
  readonly last = $derived(this.overview.attempts.at(-1))
  readonly busy = $derived(this.overview.open !== undefined || terminals.run !== undefined)
  #latestPlan = $state.raw<readonly PlanStep[]>([])
  #round = 0
  #pickedUp?: number

  get planned(): { workspace: string; plan: readonly PlanStep[] } {
    return { workspace: workspace.id, plan: this.#latestPlan }
  }

  /** Those whose values are still known. */
  overridesOf({ token, reusable }: AttemptView): Overrides {
    return this.lastRun && this.lastRun.token === token ? this.lastRun.overrides : reusable
  }

  async refresh(): Promise<void> {
    const [round, { planned }] = [++this.#round, this]
    const overview = await api.runs.overview(planned).catch((error) => messageOf(error))
    if (round !== this.#round) return
    this.problem = typeof overview === 'string' ? overview : undefined
    if (typeof overview === 'string') return
    const ended = ({ attempts }: Overview): number => attempts.filter(({ result }) => result).length
    if (this.known && ended(overview) !== ended(this.overview)) prediction.refresh()
    ;[this.plan, this.known] = [planned.plan, true]
    if (same(overview, this.overview)) return
    this.overview = overview
    // A run on this machine is picked up unasked. To reach another machine is for the user to say.
    const { open } = overview
    if (open && open.number !== this.#pickedUp && !terminals.run && this.last?.origin === 'here') await this.pickUp()
  }

  async pickUp(): Promise<void> {
    this.#pickedUp = this.overview.open?.number
    const tab = await api.runs.follow(this.planned)
    if (tab) terminals.show(tab.id)
  }

  async refreshPlan(): Promise<void> {
    const id = workspace.id
    const plan = await prediction.query('plan', undefined).catch(() => this.#latestPlan)
    if (id !== workspace.id || same(plan, this.#latestPlan)) return
    this.#latestPlan = plan
    await this.refresh()
  }

  async refreshAnsible(): Promise<void> {
    this.ansible = await api.runs.ansible(workspace.id).catch(() => undefined)
  }

  /** Called as a workspace opens. Its effects end with that. */
  follow(): void {
    ;[this.plan, this.#latestPlan, this.overview, this.known] = [[], [], NOTHING, false]
    this.problem = this.ansible = this.selected = this.lastRun = this.#pickedUp = undefined
    const [hasPlan, isOpen] = [() => this.plan.length > 0, () => this.overview.open !== undefined]
    const place = $derived(`${workspace.current.controlHost} ${workspace.current.root}`)
    const newestLog = $derived(hasPlan() ? workspace.current.recordings.at(-1) : undefined)
    const interval = $derived(isOpen() ? POLL_MS.open : POLL_MS.idle)

    $effect(() => void (prediction.verdict && untrack(() => this.refreshPlan())))
    $effect(() => {
      const timer = setInterval(() => this.refresh(), interval)
      return () => clearInterval(timer)
    })
    $effect(() => void (place && untrack(() => this.#learnOfPlace())))
    $effect(() => void (newestLog && untrack(() => this.#adoptFailedLog())))
    $effect(() => onEvent('runs.changed', (event) => event.workspace === workspace.id && this.refresh()))
    $effect(() => onEvent('remote.changed', (event) => event.workspace === workspace.id && this.refreshAnsible()))
    $effect(() => () => this.#round++)
  }

  async #learnOfPlace(): Promise<void> {
    await Promise.all([this.refresh(), this.refreshAnsible()])
    this.pretendHosts = await api.runs.pretendHosts(workspace.id).catch(() => false)
  }

  /** What is wrong with a log is for the prediction to say. */
  async #adoptFailedLog(): Promise<void> {
    if ((await api.runs.adoptFailed(this.planned).catch(() => 0)) === 0) return
    toast('That run did not complete, so it has set the phases. You can resume from there.')
    await this.refresh()
  }
}

export const runs = new Runs()
