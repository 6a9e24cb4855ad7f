<script lang="ts">
  import type { HostSettings } from '../../../electron/service/runs/settings'
  import { api } from '../../app/api.svelte'
  import { showDialog, type DialogProps } from '../../app/dialogs.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'
  import ControlHostChoice from '../workspaces/ControlHostChoice.svelte'
  import FetchTree from './FetchTree.svelte'
  import { settled } from './host-settings'
  import HostFields from './HostFields.svelte'
  import { terminals } from './terminal/terminals.svelte'

  const { close }: DialogProps<boolean> = $props()

  let controlHost = $state(workspace.current.controlHost)
  let host = $state<HostSettings>()
  void api.remote.settings(workspace.id).then((stored) => (host = stored))

  async function save(then?: () => unknown): Promise<void> {
    await api.remote.setSettings({ workspace: workspace.id, host: await settled(host!) })
    await workspace.update({ controlHost })
    close(!then)
    await then?.()
  }

  const fetchTree = (): Promise<void> => showDialog(FetchTree, {})
  const check = async (): Promise<void> => terminals.show((await api.remote.check(workspace.id)).id)
</script>

<Dialog title="Control host" width={640} {close} onsubmit={() => save()}>
  <ControlHostChoice bind:value={controlHost} />
  {#if host}
    {#if controlHost === 'elsewhere'}
      <HostFields bind:host />
      <Field label="Phasecast’s folder there" hint="It holds a copy of the inventory, and each run’s output.">
        <input class="mono" bind:value={host.folder} />
      </Field>
    {/if}
    <Field label="Folder of ansible-playbook">
      <input class="mono" placeholder="Found on the PATH" bind:value={host.ansibleFolder} />
    </Field>
  {/if}
  {#snippet actions({ attempt })}
    <div class="row grow">
      <Button disabled={controlHost === 'elsewhere' && !host?.destination} onclick={() => attempt(() => save(check))}>
        Save and check
      </Button>
      {#if controlHost === 'elsewhere'}
        <Button disabled={!host?.destination} onclick={() => attempt(() => save(fetchTree))}>
          Fetch its playbooks…
        </Button>
      {/if}
    </div>
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary" disabled={!host}>Save</Button>
  {/snippet}
</Dialog>
