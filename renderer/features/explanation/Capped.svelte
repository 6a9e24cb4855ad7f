<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'

  // With a thousand hosts a list can be that long, and it is drawn again after every pause in typing.
  const STEP = 12

  const { items, item }: { items: readonly Item[]; item: Snippet<[Item]> } = $props()
  let limit = $state(STEP)
</script>

<ul>
  {#each items.slice(0, limit) as one, index (index)}<li class="stack">{@render item(one)}</li>{/each}
</ul>
{#if items.length > limit}
  <button class="link" onclick={() => (limit += 4 * STEP)}>Show more of the other {items.length - limit}</button>
{/if}

<style>
  li + li {
    margin-top: 10px;
    padding-top: 10px;
    border-top: 1px solid color-mix(in srgb, var(--border) 60%, transparent);
  }
</style>
