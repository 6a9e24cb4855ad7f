<!-- What really happened to a phase, beside what is predicted for it. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import type { TimelinePhase } from '../../app/features'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { askToRun, showAttempt } from './actions'
  import { canRun } from './commands'
  import { runs } from './runs.svelte'
  import { LOOKS } from './wording'

  const { phase }: { phase: TimelinePhase } = $props()

  const { states, remaining, attempts } = $derived(runs.overview)
  const state = $derived(states[phase.id])
  const isPlanned = $derived(runs.plan.some(({ id }) => id === phase.id))
  const isBlocked = $derived(remaining.findIndex(({ id }) => id === phase.id) > 0)
  const simulated = $derived(attempts.some(({ number, origin }) => number === state?.attempt && origin === 'simulated'))
</script>

<span class="run">
  {#if isPlanned && canRun()}
    <Button
      kind="ghost"
      small
      icon={Play}
      label="Run {phase.title}"
      onclick={() => askToRun({ kind: 'phase', phase: phase.id })}
    />
  {/if}
</span>
<span class="actual" data-actual={state?.status ?? (isBlocked ? 'blocked' : 'pending')}>
  {#if state}
    {const look = $derived(LOOKS[state.status])}
    <button type="button" onclick={() => showAttempt(state.attempt)}>
      <StatusMark status={look.status} label="{look.label} ({simulated ? 'simulated ' : ''}attempt {state.attempt})" />
    </button>
  {:else if isBlocked && attempts.length > 0}
    <StatusMark status="blocked" size={13} label="Blocked until the phases before it complete" />
  {:else if runs.plan.length > 0}
    <span class="dash" role="img" aria-label="Not run" title="Not run"></span>
  {/if}
</span>

<style>
  /* Over the row's duration, so that it takes no room from the title. */
  .run {
    position: absolute;
    right: 30px;
    display: flex;
    border-radius: var(--radius);
    background: var(--raised);
    opacity: 0;
  }
  :global(li:hover) > .run,
  .run:focus-within {
    opacity: 1;
  }
  .actual,
  .actual button {
    display: grid;
    flex: none;
    place-items: center;
    width: 22px;
    height: 22px;
  }
  [data-actual='blocked'] {
    opacity: 0.6;
  }
  .dash {
    width: 8px;
    height: 2px;
    border-radius: 1px;
    background: var(--border-strong);
  }
</style>
