<script lang="ts">
  import { shortDuration } from '../../app/format'
  import { layout } from '../../app/layout.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import Slot from '../../frame/Slot.svelte'
  import { runs } from '../runs/runs.svelte'
  import { timelinePhases } from './phases'

  const phases = $derived(timelinePhases())
  const stale = $derived(!prediction.current && !prediction.hidden)
  const failingLater = $derived(new Set(prediction.verdict?.laterFailures.map(({ phase }) => phase)))

  function open(id: string): void {
    layout.phase = id
    layout.showView('tasks')
  }

  function onkeydown(event: KeyboardEvent): void {
    const row = (event.target as Element).closest('li')
    const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key]
    if (next === undefined) return
    event.preventDefault()
    next?.querySelector('button')?.focus()
  }
</script>

<header class="row caption">
  <h2 class="caption grow">
    {prediction.hidden ? 'Phases' : stale && phases.length > 0 ? 'Out of date' : 'Predicted'}
  </h2>
  <span>{runs.ansible?.state === 'simulated' ? 'Simulated' : 'Actual'}</span>
</header>
<ol class={['scroll', { stale }]} aria-busy={prediction.state === 'working'}>
  {#each phases as phase (phase.id)}
    {const status = $derived(stale ? undefined : phase.status)}
    <li
      class={['row', { open: layout.view === 'tasks' && layout.phase === phase.id }]}
      data-phase={phase.id}
      data-status={status}
    >
      <button
        class="row grow"
        title={phase.title}
        disabled={prediction.hidden}
        onclick={() => open(phase.id)}
        {onkeydown}
      >
        <span class="mark">
          {#if status === 'not-reached' && failingLater.has(phase.id)}<StatusMark
              status="fail"
              label="Not reached, and would fail too"
            />{:else if phase.status}<StatusMark
              status={phase.status}
              label={stale ? 'Out of date' : undefined}
            />{:else}<span class="dot"></span>{/if}
        </span>
        <span class="title grow truncate">{phase.title}</span>
        {#if phase.seconds !== undefined}<span class="time" title="How long it took in the recordings">
            {phase.seconds < 1 ? '' : '~'}{shortDuration(phase.seconds)}
          </span>{/if}
      </button>
      <Slot name="phase" props={{ phase }} />
    </li>
  {:else}
    <li class="none muted">{prediction.state === 'working' ? 'Reading the playbooks…' : 'No phases to show.'}</li>
  {/each}
</ol>
<Slot name="timeline-footer" />

<style>
  header {
    flex: none;
    height: var(--bar);
    padding: 0 14px 0 16px;
  }
  ol {
    container-type: inline-size;
    padding: 0 8px 8px;
  }
  li {
    position: relative;
    gap: 4px;
    height: 32px;
    padding-right: 6px;
    border-radius: var(--radius);
  }
  li.row:hover {
    background: var(--hover);
  }
  li[data-status='fail'] {
    background: color-mix(in srgb, var(--fail) 11%, transparent);
    font-weight: 600;
  }
  li.row.open {
    background: var(--selected);
  }
  /* The rail from one mark to the next. */
  li + li::before {
    content: '';
    position: absolute;
    top: -6px;
    left: 15px;
    width: 2px;
    height: 12px;
    border-radius: 1px;
    background: var(--border-strong);
    opacity: 0.6;
  }
  button {
    gap: 10px;
    height: 100%;
    padding-left: 8px;
    border-radius: var(--radius);
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    transition:
      opacity 0.15s,
      filter 0.15s;
  }
  .stale .mark {
    opacity: 0.45;
    filter: grayscale(1);
  }
  .dot {
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--faint);
  }
  [data-status='not-reached'] .mark {
    opacity: 0.6;
  }
  [data-status='not-reached'] .title {
    color: var(--muted);
  }
  .time {
    color: var(--muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    font-weight: 400;
  }
  @container (width < 215px) {
    .time {
      display: none;
    }
  }
  .none {
    padding: 4px 8px;
  }
</style>
