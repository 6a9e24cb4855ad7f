<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Status } from '../../components/status'
  import StatusMark from '../../components/StatusMark.svelte'

  const { status, children }: { status: Status; children: Snippet } = $props()
</script>

<div class="item">
  <StatusMark {status} />
  <div class="stack grow">{@render children()}</div>
</div>

<style>
  .item {
    display: flex;
    gap: 8px;
  }
  .item > :global([role='img']) {
    margin-top: 1px;
  }
  .stack {
    gap: 6px;
  }
</style>
