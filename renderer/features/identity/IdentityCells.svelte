<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock'
  import type { HostIdentity } from '../../../simulator/openshift/identity'
  import type { IdentityField } from '../../../simulator/queries/identities'
  import { api } from '../../app/api.svelte'
  import Badge from '../../components/Badge.svelte'
  import { editing, setVariable } from '../hosts/edits'

  const { identity, fields }: { identity: HostIdentity; fields: readonly IdentityField[] } = $props()
  const { host, values } = $derived(identity)

  async function override({ id, variable = '' }: IdentityField, typed: string): Promise<void> {
    await api.site.check({ [id]: typed })
    await setVariable(host, variable, typed)
  }
</script>

<span role="rowheader" class="truncate" title={host}>{host}</span>
{#each fields as field (field.id)}
  {const value = $derived(values[field.id])}
  <span role="cell" class="small muted">{field.title}</span>
  <span role="cell" class="row">
    <span class={['truncate', { muted: value.source === 'made-up' }]} title={value.detected}>
      {value.detected ?? 'Not known'}
    </span>
    {#if value.detected && value.source === 'made-up'}
      <Badge tone="unknown" title="No fact tells, so the model made it up">made up</Badge>
    {:else if value.detected && value.source === 'assumed'}
      <Badge title="No fact tells, so the host is taken to have the inventory’s name">assumed</Badge>
    {/if}
  </span>
  <span role="cell" class="row">
    {#if field.variable && (!field.fixed || value.override)}
      <input
        class="grow"
        aria-label="{field.title} of {host}"
        title="Sets {field.variable}"
        placeholder={value.effective}
        value={value.override ?? ''}
        {@attach editing(value.override ?? '', (typed) => override(field, typed))}
      />
    {:else}
      <span class="fixed row grow muted" title={field.fixed}>
        <span class="grow truncate">{value.effective ?? ''}</span><Lock size={12} aria-label="Cannot be overridden" />
      </span>
    {/if}
    {#if value.ignored}<Badge tone="warning" title="{value.ignored} is set, and this release does not use it">
        {value.ignored} ignored
      </Badge>{/if}
  </span>
{/each}

<style>
  [role='rowheader'] {
    grid-column: 1 / -1;
    font-weight: 500;
  }
  .row {
    gap: 6px;
    min-width: 0;
    height: 26px;
  }
  input {
    min-height: 23px;
    height: 23px;
    padding: 0 6px;
    font-weight: 500;
  }
  input::placeholder {
    font-weight: 400;
  }
  .fixed {
    padding: 0 7px;
  }
</style>
