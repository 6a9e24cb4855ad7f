<script lang="ts">
  import { prediction } from '../../app/prediction.svelte'
  import Slot from '../../frame/Slot.svelte'
  import Headline from './Headline.svelte'
  import ProblemDetail from './ProblemDetail.svelte'
  import VerdictDetail from './VerdictDetail.svelte'

  const { verdict, problem, hidden } = $derived(prediction)
</script>

<div class="scroll">
  <Slot name="explanation-top" />
  {#if !hidden}
    <Headline />
    <div class={['detail', { stale: prediction.state !== 'done' }]}>
      {#if problem}<ProblemDetail {problem} />{:else if verdict}<VerdictDetail {verdict} />{/if}
      <Slot name="explanation-bottom" />
    </div>
  {/if}
</div>

<style>
  .scroll {
    overflow-x: hidden;
    overflow-wrap: anywhere;
  }
  .detail {
    transition:
      opacity 0.15s,
      filter 0.15s;
  }
  .stale {
    opacity: 0.5;
    filter: grayscale(1);
  }
</style>
