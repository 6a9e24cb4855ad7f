<script lang="ts">
  import { layout } from '../../app/layout.svelte'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Banner from '../../components/Banner.svelte'
  import HostList from '../../components/HostList.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import IdentityCells from './IdentityCells.svelte'

  const answer = loaded(() => prediction.follow('identities', undefined))
  const { fields = [], hosts = [], network } = $derived<Partial<NonNullable<typeof answer.value>>>(answer.value ?? {})
  const isGuessing = $derived(
    hosts.some(({ values }) => Object.values(values).some(({ source }) => source === 'made-up')),
  )
</script>

<NeedsVerdict {answer}>
  {#if network?.warning}<Banner tone="warning">{network.warning}</Banner>{/if}
  <div class="table fill">
    <HostList
      label="Names and addresses"
      {hosts}
      nameOf={({ host }) => host}
      words={({ values }) => Object.values(values).flatMap((value) => [value.detected, value.effective])}
      rowHeight={136}
    >
      {#snippet tools()}
        <span class="grow small muted" role="status">
          {#if network?.usesSdn}
            OpenShift’s SDN is in use{network.plugin ? `, with ${network.plugin}` : ''}.
          {:else if network}
            OpenShift’s SDN is off{network.other ? `, and ${network.other} is on` : ''}.
          {/if}
        </span>
      {/snippet}
      {#snippet header()}
        <span role="columnheader">Host</span>
        <span role="columnheader">Detected</span>
        <span role="columnheader">Effective</span>
      {/snippet}
      {#snippet row(identity)}<IdentityCells {identity} {fields} />{/snippet}
    </HostList>
  </div>
  <footer class="small muted">
    {#each fields.filter(({ fixed }) => fixed) as { id, title, fixed } (id)}<p>{title}: {fixed}</p>{/each}
    {#if isGuessing}
      <p>
        Made-up values stand in for facts.
        <button class="link" onclick={() => layout.showView('site')}>Import or type the real ones.</button>
      </p>
    {/if}
  </footer>
</NeedsVerdict>

<style>
  .table {
    --columns: 112px minmax(0, 1.2fr) minmax(0, 1fr);
    --least-width: 540px;
  }
  footer:has(p) {
    padding: 6px 12px;
    border-top: 1px solid var(--border);
  }
</style>
