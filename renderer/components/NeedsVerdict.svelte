<script lang="ts">
  import type { Snippet } from 'svelte'
  import { prediction } from '../app/prediction.svelte'
  import Banner from './Banner.svelte'
  import Empty from './Empty.svelte'

  /** Around a view that is drawn from the prediction. `error` is that of its query. */
  const { error, children }: { error?: string; children: Snippet } = $props()
  const { verdict, problem, state: progress } = $derived(prediction)
</script>

{#if !verdict}
  <Empty title={progress === 'working' ? 'Predicting…' : 'There is no prediction yet'}>{problem?.message}</Empty>
{:else if error}
  <Empty title="This cannot be shown">{error}</Empty>
{:else}
  {#if problem || progress === 'stopped'}<Banner tone="warning">
      This is out of date: it shows the last prediction that finished.
    </Banner>{/if}
  <div class={['fill', { stale: !prediction.current }]} aria-busy={progress === 'working'}>{@render children()}</div>
{/if}

<style>
  div {
    transition: opacity 0.15s;
  }
  .stale {
    opacity: 0.55;
  }
</style>
