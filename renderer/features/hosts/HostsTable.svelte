<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { showDialog } from '../../app/dialogs.svelte'
  import { count, matches } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import VirtualList from '../../components/VirtualList.svelte'
  import AddHost from './AddHost.svelte'
  import HostCells from './HostCells.svelte'
  import { NO_HOSTS } from './tiers'

  let search = $state('')
  const answer = loaded(() => prediction.follow('hosts', undefined))
  const { hosts, groups, nodeGroups } = $derived(answer.value ?? NO_HOSTS)
  const shown = $derived(
    hosts.filter((host) =>
      matches(search, [host.name, host.groups, host.nodeGroup, host.labels, host.address, host.connectsTo].join(' ')),
    ),
  )
  const assumed = $derived(hosts.some(({ memory }) => memory?.source === 'modelled'))
</script>

<NeedsVerdict {answer}>
  <div class="toolbar">
    <input type="search" aria-label="Filter hosts" placeholder="Filter hosts" bind:value={search} />
    <span class="grow small muted" role="status">
      {search ? `${shown.length} of ` : ''}{count(hosts.length, 'host')}{assumed ? '. Sizes marked ~ are assumed.' : ''}
    </span>
    <Button icon={Plus} onclick={() => showDialog(AddHost, { groups, nodeGroups })}>Add a host…</Button>
  </div>
  <div class="table fill">
    <VirtualList label="Hosts" items={shown} rowHeight={54}>
      {#snippet header()}
        <span role="columnheader">Host</span>
        <span role="columnheader">Roles</span>
        <span role="columnheader">{nodeGroups.length > 0 ? 'Node group and labels' : 'Labels'}</span>
        <span role="columnheader" title="ansible_host">Reached at</span>
        <span role="columnheader">Size</span>
        <span role="columnheader" aria-label="Actions"></span>
      {/snippet}
      {#snippet row(host)}<HostCells {host} {groups} {nodeGroups} />{/snippet}
    </VirtualList>
  </div>
</NeedsVerdict>

<style>
  .table {
    --columns: minmax(0, 2.1fr) minmax(0, 1.15fr) minmax(0, 1.9fr) minmax(0, 1.1fr) 78px 24px;
    --least-width: 690px;
  }
</style>
