<script lang="ts">
  import type { AttemptView } from '../../../electron/service/runs'
  import { prediction } from '../../app/prediction.svelte'
  import Badge from '../../components/Badge.svelte'

  const { score }: Pick<AttemptView, 'score'> = $props()
</script>

{#if score && !prediction.hidden}
  <p data-score={score.kind}>
    {#if score.kind === 'miss'}<Badge tone="error">Miss</Badge>{/if}
    {score.text}
  </p>
{/if}
