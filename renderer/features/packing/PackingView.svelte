<script lang="ts">
  import type { Packed } from '../../../simulator/openshift/packing/shape'
  import { api } from '../../app/api.svelte'
  import { pickPath } from '../../app/ask'
  import { count, fileName, matches, someOf } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import { toast } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import Section from '../../components/Section.svelte'
  import MirrorLists from '../site/MirrorLists.svelte'
  import PackedItem from './PackedItem.svelte'

  let search = $state('')
  let examples = $state(false)
  const answer = loaded(() => prediction.follow('packing', { examples }))
  const list = $derived(answer.value)
  const titleOf = (id: string | null): string => list?.phases.find((phase) => phase.id === id)?.title ?? 'The run'

  const isShown = (name: string, { uses }: Packed): boolean =>
    search === '' ||
    matches(search, [name, ...uses.flatMap(({ phase, hosts }) => [titleOf(phase), ...hosts])].join(' '))
  const kinds = $derived([
    { title: 'Images', items: (list?.images ?? []).filter((image) => isShown(image.reference, image)) },
    { title: 'Packages', items: (list?.packages ?? []).filter((item) => isShown(item.request, item)) },
  ])
  const given = $derived(Object.entries(list?.checked ?? {}).flatMap(([kind, isGiven]) => (isGiven ? kind : [])))

  async function exportFiles(): Promise<void> {
    const folder = await pickPath({ title: 'Export the lists and the scripts to a folder', kind: 'folder' })
    if (!folder) return
    const names = await api.site.exportPacking({ workspace: workspace.id, folder, examples })
    toast(
      `Wrote ${count(names.length, 'file')} in ${fileName(folder)}. Run save-images.sh outside, and load-images.sh inside.`,
      { tone: 'pass' },
    )
  }
</script>

<NeedsVerdict {answer}>
  <div class="toolbar">
    <input
      type="search"
      aria-label="Filter by name, phase or host"
      placeholder="Name, phase or host"
      bind:value={search}
    />
    <label class="row small"><input type="checkbox" bind:checked={examples} />The examples’ builder images</label>
    <Button disabled={!prediction.current} onclick={exportFiles}>Export…</Button>
  </div>
  {#if list}
    {#if list.firstLack}
      <Banner tone="error">
        {titleOf(list.firstLack.phase)} is the first phase that lacks something: {someOf(list.firstLack.names)}.
      </Banner>
    {:else if given.length > 0}
      <Banner>The mirror has all the {given.join(' and ')} that the install needs.</Banner>
    {/if}
    <div class="sections scroll fill">
      {#each kinds as { title, items } (title)}
        <Section {title} count={items.length}>
          {#each list.phases.filter(({ id }) => items.some(({ phase }) => phase === id)) as phase (phase.id)}
            <div role="group" aria-label="{title} for {phase.title}">
              <h4 class="small muted">{phase.title}</h4>
              {#each items.filter((item) => item.phase === phase.id) as item ('name' in item ? item.name : item.reference)}
                <PackedItem {item} {titleOf} />
              {/each}
            </div>
          {/each}
        </Section>
      {/each}
      <Section title="Addresses outside the site" count={list.addresses.length}>
        {#each list.addresses as { address, phase, why }, index (index)}
          <p>
            <span class="mono">{address}</span><br /><span class="small muted">
              From {titleOf(phase)} on: {why.join('; ')}.
            </span>
          </p>
        {/each}
      </Section>
      <Section title="What cannot be known" count={list.unknown.length}>
        {#each list.unknown as sentence, index (index)}<p class="small">{sentence}</p>{/each}
      </Section>
    </div>
  {/if}
</NeedsVerdict>
<MirrorLists />

<style>
  .sections {
    display: block;
    padding: 4px 12px 12px;
  }
  label {
    gap: 6px;
    margin-right: auto;
    white-space: nowrap;
  }
  h4 {
    font-weight: 500;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
