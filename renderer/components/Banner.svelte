<script lang="ts">
  import type { Snippet } from 'svelte'
  import StatusMark from './StatusMark.svelte'

  interface Props {
    tone?: 'info' | 'warning' | 'error'
    children: Snippet
    actions?: Snippet
  }
  const { tone = 'info', children, actions }: Props = $props()
</script>

<div class="row" data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
  <StatusMark status={tone} />
  <p class="grow">{@render children()}</p>
  {#if actions}<span class="actions row">{@render actions()}</span>{/if}
</div>

<style>
  div {
    flex: none;
    flex-wrap: wrap;
    row-gap: 6px;
    min-height: 38px;
    padding: 6px 12px;
    background: var(--tint);
    overflow-wrap: anywhere;
  }
  p {
    flex-basis: 200px;
  }
  .actions {
    margin-left: auto;
  }
</style>
