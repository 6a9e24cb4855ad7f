<script lang="ts">
  import { api } from '../../app/api.svelte'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'
  import PathField from '../../components/PathField.svelte'
  import Slot from '../../frame/Slot.svelte'
  import ControlHostChoice from './ControlHostChoice.svelte'
  import PathList from './PathList.svelte'
  import SiteFiles from './SiteFiles.svelte'
  import { describeTree, summariseTree, treeAt } from './tree-choice'

  const { close }: DialogProps<void> = $props()

  const { name, playbook, inventories, controlHost, recordings, facts } = workspace.current
  const { ansibleVersion = '', images = '', packages = '' } = workspace.current
  const initial = { name, playbook, inventories, controlHost, recordings, facts, ansibleVersion, images, packages }
  const form = $state(structuredClone(initial))
  const tree = treeAt(() => form.playbook)
  const versionIsWrong = $derived(!/^(\d+\.\d+(\.\d+){0,2})?$/.test(form.ansibleVersion.trim()))

  // The control host's own dialog, which opens from this one, has the same choice.
  const storedHost = $derived(workspace.current.controlHost)
  $effect(() => void (form.controlHost = initial.controlHost = storedHost))

  async function optionalFile(typed: string): Promise<string | undefined> {
    if (!typed.trim()) return undefined
    const { path, kind } = await api.disk.locate(typed)
    if (kind !== 'file') throw new Error(`There is no file ${path}.`)
    return path
  }

  async function save(): Promise<void> {
    const { root, playbook } = await summariseTree(form.playbook)
    const settings = {
      ...$state.snapshot(form),
      ...{ root, playbook, ansibleVersion: form.ansibleVersion.trim() || undefined },
      ...{ images: await optionalFile(form.images), packages: await optionalFile(form.packages) },
    }
    // Only what was changed here, since a run or the command line may have changed the rest meanwhile.
    const isChanged = ([key, value]: [string, unknown]): boolean =>
      JSON.stringify(value ?? '') !== JSON.stringify(initial[key as keyof typeof initial])
    await workspace.update(Object.fromEntries(Object.entries(settings).filter(isChanged)))
    close()
  }
</script>

<Dialog title="Workspace settings" width={700} {close} onsubmit={save}>
  <div class="pair">
    <Field label="Name"><input bind:value={form.name} /></Field>
    <Field label="Ansible’s version" error={versionIsWrong ? 'Write it as 2.9.13.' : undefined}>
      <input placeholder="The recording’s, or what the playbooks ask for" bind:value={form.ansibleVersion} />
    </Field>
  </div>
  <PathField
    label="Playbook"
    kind="any"
    hint={describeTree(tree.value)}
    error={tree.error}
    bind:value={form.playbook}
  />
  <PathList
    label="Inventories"
    kind="any"
    hint="At least one is needed."
    near={inventories[0]}
    bind:paths={form.inventories}
  />
  <ControlHostChoice bind:value={form.controlHost} />
  <SiteFiles near={inventories[0]} bind:recordings={form.recordings} bind:facts={form.facts} />
  <div class="pair">
    <PathField label="List of the mirror’s images" kind="file" placeholder="Optional" bind:value={form.images} />
    <PathField label="List of the mirror’s packages" kind="file" placeholder="Optional" bind:value={form.packages} />
  </div>
  <Slot name="settings" />
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button
      type="submit"
      kind="primary"
      disabled={!tree.value || !form.name.trim() || form.inventories.length === 0 || versionIsWrong}
    >
      Save
    </Button>
  {/snippet}
</Dialog>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
</style>
