import { untrack } from 'svelte'
import { on } from 'svelte/events'
import { editor } from '../editor/editor.svelte'
import { listFiles, startEditing } from '../editor/session'
import { onEvent } from './api.svelte'
import { features } from './features'
import { layout } from './layout.svelte'
import { PAUSE_MS, prediction } from './prediction.svelte'
import { toasts } from './toasts.svelte'
import { workspace } from './workspace.svelte'

/** All that goes on while a workspace is open. Called as its component starts, so it ends with that. */
export function runWorkspace(): void {
  let ready = $state(false)
  const editing = startEditing()
  void editing.ready.finally(() => (ready = true))
  const stoppers = features.map((feature) => feature.open?.(workspace.current))
  const settings = $derived(JSON.stringify({ ...workspace.current, name: null, openedAt: null }))

  $effect(() => {
    void editor.revision
    if (ready) untrack(() => prediction.refresh(PAUSE_MS))
  })
  $effect(() => {
    void settings
    if (!ready) return
    untrack(() => {
      prediction.refresh()
      void listFiles()
    })
  })
  $effect(() => onEvent('prediction.outdated', (event) => event.workspace === workspace.id && prediction.refresh()))
  $effect(() => on(window, 'focus', () => prediction.recheck()))
  $effect(() => onEvent('reconnected', () => prediction.refresh()))
  $effect(() => () => {
    stoppers.forEach((stop) => stop?.())
    editing.stop()
    prediction.reset()
    layout.phase = undefined
    // An offer to undo must not outlive what it would undo.
    toasts.shown = toasts.shown.filter(({ action }) => !action)
  })
}
