<script lang="ts">
  import type { Fix } from '../../../simulator/base/span'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { checkFix, MAX_HOSTS_UNASKED } from './check'

  const { fix, subject }: { fix: Fix; subject?: string } = $props()
  let asked = $state(false)
  const wanted = $derived(prediction.current && (asked || (prediction.verdict?.hostCount ?? 0) <= MAX_HOSTS_UNASKED))
  const check = loaded(() => (wanted ? checkFix(fix, subject) : undefined))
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
