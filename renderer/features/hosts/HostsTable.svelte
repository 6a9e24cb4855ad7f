<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { showDialog } from '../../app/dialogs.svelte'
  import { count } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import HostList from '../../components/HostList.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import AddHost from './AddHost.svelte'
  import HostCells from './HostCells.svelte'
  import { NO_HOSTS } from './tiers'

  const answer = loaded(() => prediction.follow('hosts', undefined))
  const { hosts, groups, nodeGroups } = $derived(answer.value ?? NO_HOSTS)
  const assumed = $derived(hosts.some(({ memory, disk }) => [memory?.source, disk?.source].includes('modelled')))
</script>

<NeedsVerdict {answer}>
  <div class="table fill">
    <HostList
      label="Hosts"
      {hosts}
      nameOf={({ name }) => name}
      words={(host) => [host.groups, host.nodeGroup, host.labels, host.address, host.connectsTo]}
      rowHeight={54}
    >
      {#snippet tools(shown)}
        <span class="grow small muted" role="status">
          {shown.length < hosts.length ? `${shown.length} of ` : ''}{count(hosts.length, 'host')}{assumed
            ? '. Sizes marked ~ are assumed.'
            : ''}
        </span>
        <Button icon={Plus} onclick={() => showDialog(AddHost, { groups, nodeGroups })}>Add a host…</Button>
      {/snippet}
      {#snippet header()}
        <span role="columnheader">Host</span>
        <span role="columnheader">Roles</span>
        <span role="columnheader">{nodeGroups.length > 0 ? 'Node group and labels' : 'Labels'}</span>
        <span role="columnheader" title="ansible_host">Reached at</span>
        <span role="columnheader">Size</span>
        <span role="columnheader" aria-label="Actions"></span>
      {/snippet}
      {#snippet row(host)}<HostCells {host} {groups} {nodeGroups} />{/snippet}
    </HostList>
  </div>
</NeedsVerdict>

<style>
  .table {
    --columns: minmax(0, 2.1fr) minmax(0, 1.15fr) minmax(0, 1.9fr) minmax(0, 1.1fr) 78px 24px;
    --least-width: 690px;
  }
</style>
