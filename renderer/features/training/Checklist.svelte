<script lang="ts">
  import type { Criterion } from '../../../electron/service/training/grade'
  import { firstOf } from '../../app/format'
  import StatusMark from '../../components/StatusMark.svelte'

  const { criteria }: { criteria: readonly Criterion[] } = $props()
</script>

<ul class="stack" aria-label="Checklist">
  {#each criteria as { text, met, reasons }, index (index)}
    <li class="row">
      {#if met === undefined}
        <StatusMark status="not-reached" label="Not yet" />
      {:else}
        <StatusMark status={met ? 'ok' : 'error'} label={met ? 'Met' : 'Not met'} />
      {/if}
      <div class="grow">
        <span class={{ muted: met === undefined }}>{text}</span>
        {#each firstOf(reasons) as reason, index (index)}<p class="small muted">{reason}</p>{/each}
      </div>
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: 4px;
  }
  li {
    align-items: flex-start;
    line-height: 17px;
  }
</style>
