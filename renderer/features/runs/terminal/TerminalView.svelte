<!-- Shows one of the service's terminals, and fills its parent. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import X from '@lucide/svelte/icons/x'
  import { tick } from 'svelte'
  import Button from '../../../components/Button.svelte'
  import type { Screen } from './screen'

  const { id, active = true }: { id: string; active?: boolean } = $props()

  let screen = $state.raw<Screen>()
  let field = $state<HTMLInputElement>()
  let finding = $state(false)
  let wanted = $state('')
  let missing = $state(false)

  $effect(() => void (active && screen?.focus()))

  export async function openSearch(): Promise<void> {
    finding = true
    await tick()
    field?.select()
    field?.focus()
  }

  function closeSearch(): void {
    finding = false
    screen?.focus()
  }

  /** What matters in a run is near its end, so a search goes up from there. */
  function find(backwards = true): void {
    missing = !screen?.find(wanted, backwards) && wanted !== ''
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Enter') find(!event.shiftKey)
    else if (event.key === 'Escape') closeSearch()
    else return
    event.preventDefault()
  }

  function mount(element: HTMLElement): () => void {
    let gone = false
    // xterm measures its cells once, so the font must be there first.
    const font = document.fonts.load(`12px ${getComputedStyle(element).getPropertyValue('--mono')}`)
    void Promise.all([import('./screen'), font]).then(
      ([{ Screen }]) => gone || (screen = new Screen(id, element, openSearch)),
    )
    return () => {
      gone = true
      screen?.dispose()
    }
  }
</script>

<div class="frame fill" hidden={!active}>
  <div class="screen" {@attach mount}></div>
  {#if finding}
    <div class="search row" role="search">
      <input
        aria-label="Find in the terminal"
        placeholder="Find"
        bind:this={field}
        bind:value={wanted}
        oninput={() => find()}
        {onkeydown}
      />
      {#if missing}<span class="small muted" role="status">No match</span>{/if}
      <Button kind="ghost" small icon={ChevronUp} label="Previous match" onclick={() => find(true)} />
      <Button kind="ghost" small icon={ChevronDown} label="Next match" onclick={() => find(false)} />
      <Button kind="ghost" small icon={X} label="Close the search" onclick={closeSearch} />
    </div>
  {/if}
</div>

<style>
  .frame {
    position: relative;
    background: var(--surface);
  }
  .screen {
    position: absolute;
    inset: 6px 0 2px 12px;
    contain: strict;
  }
  .screen :global(.xterm-viewport) {
    overflow: hidden;
    background: none !important;
  }
  .search {
    position: absolute;
    top: 6px;
    right: 20px;
    z-index: 10;
    gap: 2px;
    padding: 4px;
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  [role='status'] {
    padding: 0 6px;
  }
</style>
