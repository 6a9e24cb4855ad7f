<script lang="ts">
  import type { Fix } from '../../../simulator/base/span'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import { MAX_HOSTS_UNASKED, whenCalm } from '../../app/when-calm'
  import StatusMark from '../../components/StatusMark.svelte'

  const { fix, subject }: { fix: Fix; subject?: string } = $props()
  let asked = $state(false)
  const wanted = $derived(prediction.current && (asked || (prediction.verdict?.hostCount ?? 0) <= MAX_HOSTS_UNASKED))
  const check = loaded(() => {
    const asking = { fix, subject }
    return wanted ? whenCalm(() => prediction.query('check-fix', asking)) : undefined
  })
</script>

{#if prediction.current}
  <span class="row small muted" role="status">
    {#if !wanted}
      <button type="button" class="link" onclick={() => (asked = true)}>Simulate this fix</button>
    {:else if check.error}
      Could not be simulated: {check.error}
    {:else if check.loading || !check.value}
      <StatusMark status="running" label="Simulating" size={14} /> Simulating the fix…
    {:else}
      <StatusMark
        status={check.value.clears ? 'pass' : 'fail'}
        label={check.value.clears ? 'Clears the problem' : 'Does not clear the problem'}
        size={14}
      />
      {check.value.text}
    {/if}
  </span>
{/if}
