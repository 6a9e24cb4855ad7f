<!-- Gives the open workspace a control host's playbooks or, from the first screen, starts a workspace with them. -->
<script lang="ts">
  import type { HostSettings } from '../../../electron/service/runs/settings'
  import { api, onEvent } from '../../app/api.svelte'
  import { pickPath } from '../../app/ask'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { pathFrom } from '../../app/format'
  import { toast } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import { settled } from './host-settings'
  import HostFields from './HostFields.svelte'
  import TerminalView from './terminal/TerminalView.svelte'

  const { close }: DialogProps<void> = $props()

  let host = $state<HostSettings>()
  let tab = $state<string>()
  let working = $state(false)
  let root = $state<string>()
  void api.remote.settings(workspace.isOpen ? workspace.id : undefined).then((stored) => (host = stored))

  $effect(() => onEvent('remote.fetched', (fetched) => ([root, working] = [fetched.root, false])))
  $effect(() => {
    const shown = tab
    return () => shown && api.terminals.close(shown)
  })

  async function fetchTree(): Promise<void> {
    working = true
    try {
      tab = (await api.remote.fetchTree(await settled(host!))).id
    } catch (error) {
      working = false
      throw error
    }
  }

  async function useInWorkspace(root: string): Promise<void> {
    const same = await api.disk.locate(`${root}/${pathFrom([workspace.current.root], workspace.current.playbook)}`)
    const tree = await api.setup.tree(same.kind ? same.path : root)
    await api.remote.setSettings({ workspace: workspace.id, host: await settled(host!) })
    await workspace.update({ root: tree.root, playbook: tree.playbook, controlHost: 'elsewhere' })
    toast('Predictions now use the control host’s playbooks.', { tone: 'pass' })
    close()
  }

  async function startWorkspace(root: string): Promise<void> {
    const tree = await api.setup.tree(root)
    const inventory = await pickPath({ title: 'Choose the inventory', kind: 'any' })
    if (!inventory) return
    const { id } = await api.workspaces.create({
      root: tree.root,
      playbook: tree.playbook,
      inventories: [inventory],
      controlHost: 'elsewhere',
    })
    await api.remote.setSettings({ workspace: id, host: await settled(host!) })
    close()
    await workspace.open(id)
  }

  const next = (): Promise<void> =>
    root === undefined ? fetchTree() : workspace.isOpen ? useInWorkspace(root) : startWorkspace(root)
</script>

<Dialog title="Fetch the playbooks from a control host" width={640} {close} onsubmit={next}>
  {#if host}<HostFields bind:host />{/if}
  {#if tab}<div class="terminal">
      {#key tab}<TerminalView id={tab} />{/key}
    </div>{/if}
  {#if root}<Banner>They are now on this machine, in <code>{root}</code></Banner>{/if}
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary" disabled={working || !host?.destination}>
      {root === undefined ? 'Fetch' : workspace.isOpen ? 'Use them' : 'Choose the inventory…'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .terminal {
    display: flex;
    flex: none;
    height: 130px;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
</style>
