<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Loaded } from '../app/loaded.svelte'
  import { prediction } from '../app/prediction.svelte'
  import Banner from './Banner.svelte'
  import Empty from './Empty.svelte'

  /** Around a view that is drawn from the prediction. `answer` is that of its query. */
  const { answer, children }: { answer: Loaded<unknown>; children: Snippet } = $props()
  const { verdict, problem, state: progress } = $derived(prediction)
</script>

{#if !verdict}
  <Empty title={progress === 'working' ? 'Predicting…' : 'There is no prediction yet'}>{problem?.message}</Empty>
{:else if answer.error}
  <Empty title="This cannot be shown">{answer.error}</Empty>
{:else if answer.value === undefined}
  <Empty title="Working it out…" />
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
