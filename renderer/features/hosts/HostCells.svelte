<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import type { Capacity, HostRow } from '../../../simulator/queries/hosts'
  import { prediction } from '../../app/prediction.svelte'
  import Badge from '../../components/Badge.svelte'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { chooseAction, chooseRoles, editing, setLabels, setVariable } from './edits'

  const { host, groups, nodeGroups }: { host: HostRow; groups: readonly string[]; nodeGroups: readonly string[] } =
    $props()
  const { name, nodeGroup } = $derived(host)
  const isNode = $derived(host.allGroups.includes('nodes'))
  const SHOWN_ROLES = 3
  const roles = $derived(host.groups.length > SHOWN_ROLES ? host.groups.slice(0, 1) : host.groups)
  const labels = $derived(host.labels.join(', '))
  const identity = $derived([host.fqdn === name ? undefined : host.fqdn, host.address].filter(Boolean).join(' · '))
</script>

{#snippet size(capacity: Capacity | undefined, of: string)}
  {#if capacity}
    {const assumed = $derived(capacity.source === 'modelled')}
    <span class={['small truncate', { muted: assumed }]} title={assumed ? 'Assumed' : `From ${capacity.source} facts`}>
      {assumed ? '~' : ''}{Number((capacity.bytes / 1024 ** 3).toPrecision(capacity.bytes < 1e11 ? 2 : 3))} GB {of}
    </span>
  {/if}
{/snippet}

<span role="rowheader">
  <span class="name row">
    {#if host.fails && !prediction.hidden}<StatusMark status="fail" size={14} />{/if}
    <span class="truncate" title={name}>{name}</span>
  </span>
  {#if identity}<span class="small muted truncate" title="From its facts: {identity}">{identity}</span>{/if}
</span>
<span role="cell">
  <button
    class="roles"
    aria-label="Roles of {name}: {host.groups.join(', ')}"
    title={host.groups.join(', ')}
    onclick={() => chooseRoles(host, groups)}
  >
    {#each roles as group (group)}<Badge tone={group === 'masters' ? 'info' : 'neutral'}>{group}</Badge>{/each}
    {#if roles.length < host.groups.length}<Badge>{host.groups.length - roles.length} more</Badge>{/if}
  </button>
</span>
<span role="cell">
  {#if isNode && nodeGroups.length > 0}
    <select
      aria-label="Node group of {name}"
      value={nodeGroup ?? ''}
      {@attach editing(host.nodeGroup ?? '', (group) => setVariable(name, 'openshift_node_group_name', group))}
    >
      <option value="">None</option>
      {#each new Set([...nodeGroups, ...(nodeGroup ? [nodeGroup] : [])]) as group (group)}<option value={group}>
          {group}
        </option>{/each}
    </select>
    {#if labels}<span class="small muted truncate" title={labels}>
        {labels.replaceAll('node-role.kubernetes.io/', '')}
      </span>{/if}
  {:else if isNode}
    <input
      aria-label="Labels of {name}"
      placeholder="None"
      title={labels}
      value={host.writtenLabels.join(', ')}
      {@attach editing(host.writtenLabels.join(', '), (typed) => setLabels(name, typed))}
    />
  {/if}
</span>
<span role="cell">
  <input
    aria-label="Address that {name} is reached at"
    placeholder="Its name"
    value={host.connectsTo ?? ''}
    {@attach editing(host.connectsTo ?? '', (address) => setVariable(name, 'ansible_host', address))}
  />
</span>
<span role="cell">{@render size(host.memory, 'RAM')}{@render size(host.disk, 'disk')}</span>
<span role="cell">
  <Button kind="ghost" small icon={Ellipsis} label="More for {name}" onclick={() => chooseAction(host)} />
</span>

<style>
  [role] {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .name {
    gap: 6px;
    font-weight: 500;
  }
  /* A cell looks like text until it is pointed at. */
  input,
  select,
  .roles {
    min-height: 24px;
    margin-left: -5px;
    padding: 0 4px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    background-color: transparent;
    text-overflow: ellipsis;
  }
  select {
    padding-right: 24px;
  }
  option {
    background: var(--raised);
  }
  :is(input, select, .roles):is(:hover, :focus) {
    border-color: var(--border-strong);
    background-color: var(--surface);
  }
  .roles {
    display: flex;
    flex-wrap: wrap;
    gap: 3px;
    max-height: 47px;
    padding: 3px 4px;
    overflow: hidden;
  }
</style>
