<script lang="ts">
  import type { Template } from '../../../electron/service/setup/templates'
  import { api } from '../../app/api.svelte'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { layout } from '../../app/layout.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import PathField from '../../components/PathField.svelte'
  import RadioCards from '../../components/RadioCards.svelte'
  import ControlHostChoice from './ControlHostChoice.svelte'
  import SiteFiles from './SiteFiles.svelte'
  import { describeTree, summariseTree, treeAt } from './tree-choice'

  const { close }: DialogProps<void> = $props()

  const STARTS = [
    { value: 'existing', title: 'My inventory' },
    { value: 'all-in-one', title: 'All-in-one' },
    { value: 'one-master', title: 'One master' },
    { value: 'highly-available', title: 'Highly available' },
    { value: 'disconnected', title: 'Disconnected' },
  ] as const

  let treePath = $state('')
  let start = $state<Template | 'existing'>('existing')
  let inventory = $state('')
  let controlHost = $state<'here' | 'elsewhere'>('elsewhere')
  let recordings = $state.raw<string[]>([])
  let facts = $state.raw<string[]>([])
  const tree = treeAt(() => treePath)

  void api.setup.installedTree().then((found) => {
    // Where the playbooks are installed, this is most likely the control host.
    if (found && !treePath) [treePath, controlHost] = [found, 'here']
  })

  async function create(): Promise<void> {
    const { root, playbook, release } = await summariseTree(treePath)
    const { path, kind } = await api.disk.locate(inventory)
    if (start === 'existing' && !kind) throw new Error(`There is no inventory ${path}.`)
    if (start !== 'existing' && kind) throw new Error('That already exists. Choose a new name for the inventory.')
    if (start !== 'existing') await api.setup.createInventory({ path, template: start, release })
    // The same install may have a workspace already, which then takes these choices on.
    const found = await api.workspaces.create({ root, playbook, inventories: [path] })
    const settings = {
      ...{ playbook, controlHost },
      recordings: [...new Set([...found.recordings, ...recordings])],
      facts: [...new Set([...found.facts, ...facts])],
    }
    await api.workspaces.update({ id: found.id, settings })
    close()
    layout.showView('editor')
    await workspace.open(found.id)
  }
</script>

<Dialog title="Open my install" width={700} {close} onsubmit={create}>
  <PathField
    label="Playbooks"
    kind="any"
    placeholder="/usr/share/ansible/openshift-ansible"
    hint={describeTree(tree.value)}
    error={tree.error}
    bind:value={treePath}
  />
  <RadioCards label="Start from" options={STARTS} bind:value={start} />
  <PathField
    label={start === 'existing' ? 'Inventory' : 'Save the new inventory as'}
    kind={start === 'existing' ? 'any' : 'save'}
    placeholder={start === 'existing' ? '/etc/ansible/hosts' : '~/cluster/hosts'}
    hint={start === 'existing'
      ? 'An INI or YAML file, or a folder. The group_vars and host_vars beside it are read too.'
      : 'The template is written for the release that was found.'}
    bind:value={inventory}
  />
  <ControlHostChoice bind:value={controlHost} />
  <SiteFiles near={inventory} bind:recordings bind:facts />
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary" disabled={!tree.value || !inventory.trim()}>Open</Button>
  {/snippet}
</Dialog>
