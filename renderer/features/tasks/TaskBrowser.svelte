<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks'
  import { untrack } from 'svelte'
  import type { AnswerSource } from '../../../simulator/engine/world'
  import { count } from '../../app/format'
  import { layout } from '../../app/layout.svelte'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import { preference } from '../../app/preferences.svelte'
  import Badge from '../../components/Badge.svelte'
  import Empty from '../../components/Empty.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import Splitter from '../../components/Splitter.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import VirtualList from '../../components/VirtualList.svelte'
  import { timelinePhases } from '../timeline/phases'
  import { TaskPages } from './pages.svelte'
  import { SOURCES } from './sources'
  import TaskDetail from './TaskDetail.svelte'

  const detailHeight = preference('size.task', 270)
  const showSkipped = preference('tasks.skipped', false)
  let search = $state('')
  let host = $state<string>()
  let source = $state<AnswerSource>()
  let selected = $state(-1)

  const phases = $derived(timelinePhases())
  const filter = $derived({ phase: layout.phase, host, source, search, skipped: showSkipped.value })
  const hosts = loaded(() => prediction.follow('host-names', undefined))
  const found = loaded(() => prediction.verdict && TaskPages.search(filter))
  const pages = $derived(found.value)
  const phase = $derived(phases.find(({ id }) => id === pages?.filter.phase))
  const open = $derived(pages?.at(selected))
  // A new verdict leaves the list where it is. A new filter starts it over, at the failure if it has one.
  const shownFilter = $derived(pages?.filter)
  $effect.pre(() => {
    void shownFilter
    selected = untrack(() => pages?.firstFailed ?? -1)
  })
</script>

<NeedsVerdict answer={found}>
  <div class="toolbar">
    <select aria-label="Phase" bind:value={layout.phase}>
      <option value={undefined}>All phases</option>
      {#each phases as { id, title } (id)}<option value={id}>{title}</option>{/each}
    </select>
    <select aria-label="Host" bind:value={host}>
      <option value={undefined}>All hosts</option>
      {#each hosts.value ?? [] as name (name)}<option value={name}>{name}</option>{/each}
    </select>
    <select aria-label="Source" bind:value={source}>
      <option value={undefined}>Any source</option>
      {#each Object.keys(SOURCES) as name (name)}<option value={name}>{name}</option>{/each}
    </select>
    <input type="search" aria-label="Search tasks" placeholder="Search tasks and arguments" bind:value={search} />
  </div>
  <div class="summary row small muted">
    <span class="grow" role="status">{pages ? count(pages.total, 'predicted result') : ''}</span>
    <label class="row"><input type="checkbox" bind:checked={showSkipped.value} /> Show skipped</label>
  </div>
  {#if pages?.total === 0}
    {#if phase && !phase.status && !prediction.problem}
      <Empty icon={ListChecks} title="{phase.title} is a playbook of its own">
        It is predicted when you ask to run it.
      </Empty>
    {:else if phase?.status === 'not-reached'}
      <Empty icon={ListChecks} title="The predicted run does not reach this phase" />
    {:else}
      <Empty icon={ListChecks} title="No task matches" />
    {/if}
  {:else if pages}
    {#key shownFilter}
      <VirtualList
        label="Task results"
        items={Array(pages.total)}
        rowHeight={28}
        bind:selected
        onrange={(from, to) => pages.fetch(from, to)}
      >
        {#snippet row(_, index)}
          {const result = $derived(pages.at(index))}
          {#if result}
            <span class={['result', { skipped: result.status === 'skipped' }]}>
              <StatusMark status={result.status === 'failed' ? 'fail' : result.status} size={14} />
              <span class="truncate" title={result.name}>
                {result.name} <span class="muted small">{result.role}</span>
              </span>
              <span class="truncate muted small" title={result.host}>{result.host}</span>
              <Badge tone={SOURCES[result.source].tone}>{result.source}</Badge>
            </span>
          {/if}
        {/snippet}
      </VirtualList>
    {/key}
  {/if}
  {#if open}
    <Splitter label="Height of the task’s detail" size={detailHeight} pane="bottom" min={120} max={900} />
    <section aria-label="Task" style:height="{detailHeight.value}px"><TaskDetail row={open} /></section>
  {/if}
</NeedsVerdict>

<style>
  select {
    max-width: max(22%, 120px);
  }
  .summary {
    padding: 3px 12px;
    border-bottom: 1px solid var(--border);
    background: var(--sunken);
  }
  label {
    gap: 3px;
  }
  .result {
    display: grid;
    flex: 1;
    grid-template-columns: 14px minmax(0, 1fr) minmax(0, 24%) 68px;
    align-items: center;
    justify-items: start;
    gap: 10px;
    padding: 0 8px 0 12px;
  }
  .truncate {
    max-width: 100%;
  }
  .truncate .muted {
    margin-left: 4px;
  }
  .skipped {
    color: var(--muted);
  }
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 60%;
  }
</style>
