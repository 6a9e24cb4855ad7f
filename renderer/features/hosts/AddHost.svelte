<script lang="ts">
  import type { HostEdit } from '../../../electron/service/hosts/changes'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'
  import { editHosts, groupChoices } from './edits'

  const {
    groups,
    nodeGroups,
    close,
  }: { groups: readonly string[]; nodeGroups: readonly string[] } & DialogProps<void> = $props()

  let name = $state('')
  let joined = $state(['nodes'])
  let nodeGroup = $derived(nodeGroups.find((group) => group.endsWith('compute')) ?? nodeGroups[0])
  const needsNodeGroup = $derived(joined.includes('nodes') && nodeGroups.length > 0)

  async function add(): Promise<void> {
    const host = name.trim()
    const edits = joined.map((group): HostEdit => ({ kind: 'join', host, group }))
    if (needsNodeGroup && nodeGroup)
      edits.push({ kind: 'set', host, name: 'openshift_node_group_name', value: nodeGroup })
    await editHosts(`Add ${host}`, ...edits)
    close()
  }
</script>

<Dialog title="Add a host" {close} onsubmit={add}>
  <Field label="Name"><input placeholder="node4.example.com" bind:value={name} /></Field>
  <div role="group" aria-label="Roles" class="row">
    {#each groupChoices(groups) as group (group)}
      <label class="row"><input type="checkbox" value={group} bind:group={joined} />{group}</label>
    {/each}
  </div>
  {#if needsNodeGroup}
    <Field label="Node group">
      <select bind:value={nodeGroup}>
        {#each new Set(nodeGroups) as group (group)}<option value={group}>{group}</option>{/each}
      </select>
    </Field>
  {/if}
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary" disabled={!name.trim() || joined.length === 0}>Add</Button>
  {/snippet}
</Dialog>

<style>
  div {
    flex-wrap: wrap;
    gap: 6px 16px;
  }
  label {
    gap: 6px;
  }
  [type='checkbox'] {
    margin: 0;
  }
</style>
