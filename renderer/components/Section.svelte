<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { Snippet } from 'svelte'
  import Badge from './Badge.svelte'

  interface Props {
    title: string
    count?: number
    open?: boolean
    children: Snippet
  }
  let { title, count, open = true, children }: Props = $props()
</script>

<details bind:open aria-label={title}>
  <summary class="row">
    <ChevronRight size={14} />
    <h3 class="caption">{title}</h3>
    {#if count !== undefined}<Badge>{count.toLocaleString('en')}</Badge>{/if}
  </summary>
  {#if open}<div class="stack">{@render children()}</div>{/if}
</details>

<style>
  details {
    border-top: 1px solid var(--border);
  }
  summary {
    gap: 6px;
    height: 34px;
    padding: 0 12px;
    color: var(--faint);
  }
  summary:hover {
    background: var(--hover);
  }
  details[open] > summary > :global(svg) {
    rotate: 90deg;
  }
  div {
    padding: 2px 16px 14px;
  }
</style>
