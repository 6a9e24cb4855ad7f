<script lang="ts" generics="Tab extends { id: string; title: string }">
  import X from '@lucide/svelte/icons/x'
  import type { Snippet } from 'svelte'

  interface Props {
    label: string
    tabs: readonly Tab[]
    selected: string | null | undefined
    kind?: 'underline' | 'pill'
    onselect(id: string): unknown
    /** A closable tab has a cross, and closes on Delete. */
    closable?(tab: Tab): boolean
    onclose?(id: string): unknown
    /** Drawn after each title. */
    after?: Snippet<[Tab]>
  }
  const { label, tabs, selected, kind = 'underline', onselect, closable, onclose, after }: Props = $props()
  let list: HTMLElement
  const focusable = $derived(
    Math.max(
      0,
      tabs.findIndex(({ id }) => id === selected),
    ),
  )

  $effect(() => list.children[focusable]?.scrollIntoView({ block: 'nearest', inline: 'nearest' }))

  function onkeydown(event: KeyboardEvent, tab: Tab, index: number): void {
    if (event.key === 'Delete' && closable?.(tab)) return void onclose?.(tab.id)
    const next = { ArrowRight: (index + 1) % tabs.length, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key]
    if (next === undefined) return
    event.preventDefault()
    onselect(tabs.at(next)!.id)
    ;[...list.querySelectorAll('button')].at(next)?.focus()
  }

  function onclick(event: MouseEvent, { id }: Tab): void {
    if ((event.target as Element).closest('.close')) onclose?.(id)
    else onselect(id)
  }
</script>

<div
  role="tablist"
  aria-label={label}
  class={kind}
  bind:this={list}
  onwheel={(event) => (list.scrollLeft += event.deltaY)}
>
  {#each tabs as tab, index (tab.id)}
    <button
      type="button"
      role="tab"
      aria-selected={tab.id === selected}
      tabindex={index === focusable ? 0 : -1}
      onclick={(event) => onclick(event, tab)}
      onkeydown={(event) => onkeydown(event, tab, index)}
    >
      <span class="truncate">{tab.title}</span>
      {@render after?.(tab)}
      {#if closable?.(tab)}<span class="close" title="Close" aria-hidden="true"><X size={13} /></span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: none;
  }
  div::-webkit-scrollbar {
    display: none;
  }
  button {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    max-width: 280px;
    color: var(--muted);
    font-weight: 500;
  }
  button:hover,
  [aria-selected='true'] {
    color: var(--text);
  }
  .underline button {
    height: calc(var(--bar) - 1px);
    padding: 0 12px;
  }
  .underline [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
  }
  .pill {
    gap: 2px;
  }
  .pill button {
    height: 28px;
    padding: 0 10px;
    border-radius: var(--radius);
  }
  .pill button:hover {
    background: var(--hover);
  }
  .pill button[aria-selected='true'] {
    background: var(--selected);
    color: var(--accent);
  }
  .close {
    display: grid;
    margin-right: -4px;
    padding: 2px;
    border-radius: 4px;
    color: var(--faint);
  }
  .close:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
