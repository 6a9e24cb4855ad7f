import { api } from '../../app/api.svelte'
import { preference } from '../../app/preferences.svelte'

/** How many times faster than the run itself a playback or a simulated run goes. Zero is all at once. */
export const speed = preference('playback.speed', 1)

/** Keeps the service told, for as long as the workspace is open. */
export function shareSpeed(workspace: string): void {
  $effect(() => void api.playback.setSpeed({ workspace, speed: speed.value }))
}
