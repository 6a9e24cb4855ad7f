<script lang="ts" generics="Item">
  import { untrack, type Snippet } from 'svelte'

  interface Props {
    label: string
    /** For rows that are fetched as they come into view, `Array(count)` with `onrange` will do. */
    items: readonly Item[]
    /** Keeps a row, and what is typed in it, with its item when the items shift. */
    key?(item: Item): unknown
    rowHeight: number
    /** The index of the selected row, or -1. */
    selected?: number
    row: Snippet<[Item, number]>
    /** Makes it a table, whose rows hold cells and are not selected. `--columns` and `--least-width` size it. */
    header?: Snippet
    onselect?(item: Item, index: number): unknown
    /** Enter, or a double click. */
    onactivate?(item: Item, index: number): unknown
    /** The rows that are drawn. The end is exclusive. */
    onrange?(start: number, end: number): unknown
  }
  let {
    label,
    items,
    key,
    rowHeight,
    selected = $bindable(-1),
    row,
    header,
    onselect,
    onactivate,
    onrange,
  }: Props = $props()

  const SPARE_ROWS = 6
  // Browsers cut an element off at some millions of pixels. Past this height, a pixel of scrolling covers more.
  const MAX_HEIGHT = 8_000_000

  const id = $props.id()
  let list: HTMLElement
  let scrolled = $state(0)
  let viewport = $state(0)
  const fullHeight = $derived(items.length * rowHeight)
  const height = $derived(Math.min(fullHeight, MAX_HEIGHT))
  const stretch = $derived(fullHeight > height ? (fullHeight - viewport) / (height - viewport) : 1)
  const top = $derived(Math.min(scrolled * stretch, Math.max(0, fullHeight - viewport)))
  const start = $derived(Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS))
  const end = $derived(Math.min(items.length, Math.ceil((top + viewport) / rowHeight) + SPARE_ROWS))
  const drawn = $derived(Array.from({ length: end - start }, (_, offset) => start + offset))

  $effect(() => void onrange?.(start, end))
  $effect(() => {
    if (selected >= 0 && viewport > 0) untrack(reveal)
  })

  const rolesOf = (index: number): object =>
    header
      ? { role: 'row', 'aria-rowindex': index + 2 }
      : {
          role: 'option',
          'aria-selected': index === selected,
          'aria-posinset': index + 1,
          'aria-setsize': items.length,
        }

  function reveal(): void {
    const edge = selected * rowHeight
    if (edge < top) list.scrollTop = edge / stretch
    else if (edge + rowHeight > top + viewport) list.scrollTop = (edge + rowHeight - viewport) / stretch
  }

  function select(index: number): void {
    if (header || items.length === 0) return
    selected = Math.max(0, Math.min(items.length - 1, index))
    onselect?.(items[selected] as Item, selected)
  }

  function onkeydown(event: KeyboardEvent): void {
    if (header || event.target !== list) return
    const page = Math.floor(viewport / rowHeight)
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[event.key]
    if (step !== undefined) select(selected + step)
    else if (event.key === 'Enter' && selected >= 0) onactivate?.(items[selected] as Item, selected)
    else return
    event.preventDefault()
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class="scroll"
  role={header ? 'table' : 'listbox'}
  aria-rowcount={header && items.length + 1}
  tabindex={header ? undefined : 0}
  aria-label={label}
  aria-activedescendant={selected >= 0 ? `${id}-${selected}` : undefined}
  bind:this={list}
  bind:clientHeight={viewport}
  onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollTop)}
  {onkeydown}
>
  {#if header}<div class="header" role="row">{@render header()}</div>{/if}
  <div class="rows" role="presentation" style:height="{height}px">
    {#each drawn as index (key ? key(items[index] as Item) : index)}
      <div
        id="{id}-{index}"
        class="item"
        {...rolesOf(index)}
        style:height="{rowHeight}px"
        style:top="{index * rowHeight - top + top / stretch}px"
        onclick={() => select(index)}
        ondblclick={() => onactivate?.(items[index] as Item, index)}
      >
        {@render row(items[index] as Item, index)}
      </div>
    {/each}
  </div>
</div>

<style>
  .scroll {
    overflow-anchor: none;
  }
  .header,
  .rows {
    min-width: var(--least-width);
  }
  .rows {
    position: relative;
    overflow: clip;
  }
  .item {
    position: absolute;
    display: flex;
    align-items: center;
    width: 100%;
    contain: strict;
    cursor: default;
  }
  .scroll [role='row'] {
    display: grid;
    grid-template-columns: var(--columns);
    align-content: center;
    align-items: center;
    gap: 0 8px;
    padding: 0 8px 0 12px;
    border-bottom: 1px solid var(--border);
  }
  .header {
    position: sticky;
    z-index: 1;
    top: 0;
    height: 28px;
    background: var(--sunken);
    color: var(--muted);
    font-size: var(--small);
    font-weight: 500;
    white-space: nowrap;
  }
  [role='option']:hover {
    background: var(--hover);
  }
  [role='option'][aria-selected='true'] {
    background: var(--selected);
  }
  .scroll[aria-activedescendant]:focus-visible {
    outline: 0;
  }
  .scroll:focus-visible [aria-selected='true'] {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
