import { untrack } from 'svelte'
import type { Grade } from '../../../electron/service/training/grade'
import type { ExerciseName, Mode } from '../../../electron/service/training/progress'
import type { Briefing } from '../../../electron/service/training/views'
import { api } from '../../app/api.svelte'
import { confirm } from '../../app/ask'
import { layout } from '../../app/layout.svelte'
import { prediction } from '../../app/prediction.svelte'
import { messageOf } from '../../app/toasts.svelte'
import { workspace } from '../../app/workspace.svelte'
import { editor } from '../../editor/editor.svelte'
import { runs } from '../runs/runs.svelte'
import { terminals } from '../runs/terminal/terminals.svelte'

export const inExercise = (): boolean => workspace.isOpen && workspace.current.origin === 'exercise'

export async function openExercise(name: ExerciseName, mode?: Mode): Promise<void> {
  const id = await api.training.begin({ ...name, mode })
  layout.showView('editor')
  await workspace.open(id)
}

/** The exercise of the open workspace. */
class OpenExercise {
  briefing = $state.raw<Briefing>()
  grade = $state.raw<Grade>()
  /** Why there is no briefing or no grade. */
  problem = $state<string>()
  #round = 0

  /** For as long as the workspace is open. It grades again after each run and each save. */
  follow(): void {
    prediction.hidden = true
    this.briefing = this.grade = this.problem = undefined
    const atRest = $derived(editor.unsaved.length === 0 && !runs.busy)
    const attempts = $derived(runs.overview.attempts.length)
    void this.#brief(workspace.id).catch((error) => (this.problem = messageOf(error)))
    $effect(() => {
      void attempts
      if (atRest) untrack(() => this.#check())
    })
    $effect(() => () => this.#round++)
  }

  async #check(): Promise<void> {
    const [round, id] = [++this.#round, workspace.id]
    try {
      const grade = await api.training.check(id)
      if (round !== this.#round) return
      ;[this.grade, this.problem] = [grade, undefined]
      if (grade.solved) await this.#brief(id)
    } catch (error) {
      if (round === this.#round) [this.grade, this.problem] = [undefined, messageOf(error)]
    }
  }

  async takeHint(): Promise<void> {
    await api.training.takeHint(workspace.id)
    await this.#brief(workspace.id)
  }

  async openHosts(): Promise<void> {
    terminals.show((await api.training.openHosts(workspace.id)).id)
  }

  async togglePrediction(): Promise<void> {
    const { solved, sawPrediction } = this.briefing!.progress
    const text =
      'It marks the line and names the cause, which gives the answer away. Your progress will note that you looked.'
    if (prediction.hidden && !solved && !sawPrediction) {
      if (!(await confirm({ title: 'Show the prediction?', text, action: 'Show it' }))) return
      await api.training.seePrediction(workspace.id)
      await this.#brief(workspace.id)
    }
    prediction.hidden = !prediction.hidden
  }

  async startAgain(mode = this.briefing!.progress.mode): Promise<void> {
    const { course, exercise, mode: before } = this.briefing!.progress
    const title = mode === before ? 'Start this exercise again?' : `Start again with ${mode} runs?`
    const text = 'Your edits, runs and hints in this exercise are thrown away, and its hosts are fresh again.'
    if (!(await confirm({ title, text, action: 'Start again', danger: true }))) return
    const { id } = workspace
    await workspace.close()
    await api.training.reset({ course, exercise }).catch(async (error) => {
      await workspace.open(id)
      throw error
    })
    await openExercise({ course, exercise }, mode)
  }

  async #brief(id: string): Promise<void> {
    const briefing = await api.training.briefing(id)
    if (id === workspace.id) this.briefing = briefing
  }
}

export const exercise = new OpenExercise()
