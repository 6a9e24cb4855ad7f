<script lang="ts">
  import type { Probe } from '../../../simulator/openshift/diagnosis'
  import { api } from '../../app/api.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import { runs } from './runs.svelte'
  import { terminals } from './terminal/terminals.svelte'

  const { probes, host }: { probes: readonly Probe[]; host?: string } = $props()

  const run = async ({ id }: Probe): Promise<void> =>
    terminals.show((await api.runs.probe({ workspace: workspace.id, id, host })).id)
  const placeOf = ({ on }: Probe): string => (on === 'host' && host) || 'the first master'
</script>

{#if probes.length > 0 && !runs.pretendHosts}
  <p class="small muted">These only read, and may show why:</p>
  <div class="row">
    {#each probes as probe (probe.id)}
      <Button small title="On {placeOf(probe)}: {probe.command}" onclick={() => run(probe)}>{probe.title}</Button>
    {/each}
  </div>
{/if}

<style>
  div {
    flex-wrap: wrap;
    gap: 6px;
  }
</style>
