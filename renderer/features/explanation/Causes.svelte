<script lang="ts">
  import type { Cause } from '../../../simulator/explain/verdict'
  import Place from '../../components/Place.svelte'
  import { describeCause } from './wording'

  const SHOWN = 3
  const { causes }: { causes: readonly Cause[] } = $props()
</script>

<ul class="small">
  {#each causes.slice(0, SHOWN) as cause, index (index)}
    <li class="row">
      <span class="cause" title={describeCause(cause)}>{describeCause(cause)}</span>
      {#if cause.file}<span class="place">
          <Place file={cause.file} line={cause.line} column={cause.column} short />
        </span>{/if}
    </li>
  {/each}
</ul>

<style>
  li {
    flex-wrap: wrap;
    row-gap: 0;
    align-items: baseline;
  }
  .cause {
    max-height: 3lh;
    overflow: hidden;
  }
  .place {
    flex: none;
    max-width: 100%;
  }
</style>
