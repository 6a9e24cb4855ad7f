<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up'
  import File from '@lucide/svelte/icons/file'
  import Folder from '@lucide/svelte/icons/folder'
  import House from '@lucide/svelte/icons/house'
  import { api } from '../app/api.svelte'
  import type { DialogProps } from '../app/dialogs.svelte'
  import { fileName } from '../app/format'
  import { loaded } from '../app/loaded.svelte'
  import type { PickOptions } from '../app/shell'
  import Button from './Button.svelte'
  import Dialog from './Dialog.svelte'
  import Empty from './Empty.svelte'
  import VirtualList from './VirtualList.svelte'

  const { title, kind, start, close }: PickOptions & DialogProps<string> = $props()

  let typed = $derived(start)
  let selected = $state(-1)
  const listing = loaded(() => api.disk.list(typed))
  const asked = $derived(listing.value?.asked)
  const entries = $derived(
    (listing.value?.entries ?? []).filter(
      ({ name, isFolder }) =>
        (isFolder || kind !== 'folder') && (!name.startsWith('.') || fileName(typed).startsWith('.')),
    ),
  )
  const replaces = $derived(kind === 'save' && asked?.kind === 'file')

  function enter(folder: string): void {
    const name = kind === 'save' && asked?.kind !== 'directory' ? fileName(typed) : ''
    ;[typed, selected] = [`${folder.replace(/\/$/, '')}/${name}`, -1]
  }

  async function choose(path: string): Promise<void> {
    const found = await api.disk.locate(path)
    if (found.kind === 'directory') return kind === 'folder' || kind === 'any' ? close(found.path) : enter(found.path)
    if (kind === 'save' || (found.kind && kind !== 'folder')) return close(found.path)
    throw new Error(`There is no such ${kind === 'folder' ? 'folder' : 'file'}.`)
  }

  function select({ path, isFolder }: (typeof entries)[number]): void {
    if (!isFolder) typed = path
  }
</script>

<Dialog {title} {close} width={620} height={500} onsubmit={() => choose(entries[selected]?.path ?? typed)}>
  <div class="toolbar">
    <Button icon={ArrowUp} label="Parent folder" onclick={() => enter(listing.value?.parent ?? `${typed}/..`)} />
    <Button icon={House} label="Home folder" onclick={() => enter('~')} />
    <input class="mono grow" aria-label="Path" data-first bind:value={typed} oninput={() => (selected = -1)} />
  </div>
  {#if listing.error}
    <Empty title="This folder cannot be read">{listing.error}</Empty>
  {:else}
    <VirtualList
      label="Files"
      items={entries}
      rowHeight={28}
      bind:selected
      onselect={select}
      onactivate={({ path, isFolder }) => (isFolder ? enter(path) : replaces || choose(path))}
    >
      {#snippet row({ name, isFolder })}
        {const Glyph = $derived(isFolder ? Folder : File)}
        <span class="entry row">
          <Glyph size={15} class={isFolder ? 'link' : 'muted'} /><span class="truncate">{name}</span>
        </span>
      {/snippet}
    </VirtualList>
  {/if}
  {#snippet actions()}
    <span class="grow truncate muted" role="status">
      {replaces ? 'That file exists.' : listing.value?.folder}
    </span>
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary">{replaces ? 'Replace' : kind === 'save' ? 'Save' : 'Choose'}</Button>
  {/snippet}
</Dialog>

<style>
  .toolbar,
  .entry {
    min-width: 0;
    padding-inline: 20px;
  }
</style>
