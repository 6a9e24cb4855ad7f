<script lang="ts">
  import { matches } from '../../app/format'
  import { layout } from '../../app/layout.svelte'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Banner from '../../components/Banner.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import VirtualList from '../../components/VirtualList.svelte'
  import IdentityCells from './IdentityCells.svelte'

  let search = $state('')
  const answer = loaded(() => prediction.follow('identities', undefined))
  const { fields = [], hosts = [], network } = $derived<Partial<NonNullable<typeof answer.value>>>(answer.value ?? {})
  const shown = $derived(
    hosts.filter(({ host, values }) =>
      matches(search, [host, ...Object.values(values).flatMap((value) => [value.detected, value.effective])].join(' ')),
    ),
  )
  const isGuessing = $derived(
    hosts.some(({ values }) => Object.values(values).some(({ source }) => source === 'made-up')),
  )
</script>

<NeedsVerdict {answer}>
  <div class="toolbar">
    <input type="search" aria-label="Filter hosts" placeholder="Filter hosts" bind:value={search} />
    {#if network}
      <span class="grow small muted" role="status">
        {#if network.usesSdn}
          OpenShift’s SDN is in use{network.plugin ? `, with ${network.plugin}` : ''}.
        {:else}
          OpenShift’s SDN is off{network.other ? `, and ${network.other} is on` : ''}.
        {/if}
      </span>
    {/if}
  </div>
  {#if network?.warning}<Banner tone="warning">{network.warning}</Banner>{/if}
  <div class="table fill">
    <VirtualList label="Names and addresses" items={shown} rowHeight={136}>
      {#snippet header()}
        <span role="columnheader">Host</span>
        <span role="columnheader">Detected</span>
        <span role="columnheader">Effective</span>
      {/snippet}
      {#snippet row(identity)}<IdentityCells {identity} {fields} />{/snippet}
    </VirtualList>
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
  .table :global([role='row']:not(.header)) {
    align-content: center;
    row-gap: 0;
  }
  footer:has(p) {
    padding: 6px 12px;
    border-top: 1px solid var(--border);
  }
</style>
