import type { RunName } from '../../../electron/service/playback/past-runs'
import { api } from '../../app/api.svelte'
import { workspace } from '../../app/workspace.svelte'
import { terminals } from '../runs/terminal/terminals.svelte'

/** Plays a run in the terminal, from the task at one place in it to the end, or to the task at another. */
export async function playFrom({ path, index }: RunName, from: number, to?: number): Promise<void> {
  terminals.show((await api.playback.play({ workspace: workspace.id, run: { path, index }, from, to })).id)
}
