<script lang="ts">
  import { contributed } from '../app/features'
  import { layout, sizes } from '../app/layout.svelte'
  import { runWorkspace } from '../app/session.svelte'
  import Splitter from '../components/Splitter.svelte'
  import Explanation from '../features/explanation/Explanation.svelte'
  import Timeline from '../features/timeline/Timeline.svelte'
  import BottomPanel from './BottomPanel.svelte'
  import Guarded from './Guarded.svelte'
  import Slot from './Slot.svelte'
  import StatusBar from './StatusBar.svelte'
  import TitleBar from './TitleBar.svelte'

  runWorkspace()
  const views = $derived(contributed((feature) => feature.views))
  const view = $derived(views.find(({ id }) => id === layout.view) ?? views[0]!)
</script>

<TitleBar {views} {view} />
<div class="columns">
  <nav aria-label="Phases" data-region style:width="{sizes.timeline.value}px"><Guarded component={Timeline} /></nav>
  <Splitter label="Width of the phases" size={sizes.timeline} pane="left" min={200} max={440} />
  <div class="fill">
    <div class="columns">
      <main class="fill" aria-label={view.title} data-region>
        <Slot name="banner" />
        {#key view.id}<Guarded component={view.component} />{/key}
      </main>
      <Splitter label="Width of the explanation" size={sizes.explanation} pane="right" min={280} max={720} />
      <aside aria-label="Explanation" data-region style:width="{sizes.explanation.value}px">
        <Guarded component={Explanation} />
      </aside>
    </div>
    <BottomPanel />
  </div>
</div>
<StatusBar />

<style>
  .columns {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  nav,
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
  }
  nav {
    max-width: 22vw;
  }
  aside {
    max-width: 32vw;
  }
  main,
  aside {
    overflow: hidden;
    background: var(--surface);
  }
</style>
