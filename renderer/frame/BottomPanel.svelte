<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import { SvelteSet } from 'svelte/reactivity'
  import { runCommand } from '../app/commands'
  import { contributed } from '../app/features'
  import { layout, sizes } from '../app/layout.svelte'
  import Button from '../components/Button.svelte'
  import Splitter from '../components/Splitter.svelte'
  import Tabs from '../components/Tabs.svelte'
  import Guarded from './Guarded.svelte'

  const panels = $derived(contributed((feature) => feature.panels))
  const open = $derived(panels.find(({ id }) => id === layout.panel))
  // A panel stays alive once it has been seen, since a terminal is costly to rebuild.
  const seen = new SvelteSet<string>()
  $effect.pre(() => void (open && seen.add(open.id)))
</script>

{#if panels.length > 0}
  {#if open}<Splitter label="Height of the panel" size={sizes.panel} pane="bottom" min={120} max={1200} />{/if}
  <section aria-label="Panel" data-region class={{ folded: !open }} style:height={open && `${sizes.panel.value}px`}>
    <div class="bar row">
      <Tabs label="Panels" tabs={panels} selected={open?.id} onselect={(id) => layout.showPanel(id)} />
      <Button
        kind="ghost"
        small
        icon={open ? ChevronDown : ChevronUp}
        label={open ? 'Hide the panel' : 'Show the panel'}
        onclick={() => runCommand('view.panel')}
      />
    </div>
    {#each panels.filter(({ id }) => seen.has(id)) as panel (panel.id)}
      <div class="content fill" role="tabpanel" aria-label={panel.title} hidden={panel.id !== open?.id}>
        <Guarded component={panel.component} />
      </div>
    {/each}
  </section>
{/if}

<style>
  section {
    --bar: 32px;
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 75%;
  }
  .folded {
    border-top: 1px solid var(--border);
  }
  .bar {
    justify-content: space-between;
    padding-right: 8px;
  }
  .content {
    overflow: hidden;
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
</style>
