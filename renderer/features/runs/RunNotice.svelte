<!-- The latest real run, above the prediction and in a frame of its own. -->
<script lang="ts">
  import type { Progress } from '../../../electron/service/runs/progress'
  import { count, shortDuration, someOf } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { giveUp, showAttempt } from './actions'
  import KeepOverrides from './KeepOverrides.svelte'
  import Probes from './Probes.svelte'
  import { runs } from './runs.svelte'
  import ScoreLine from './ScoreLine.svelte'
  import { terminals } from './terminal/terminals.svelte'
  import { LOOKS, stateOf } from './wording'

  const VERBS = { complete: 'completed', failed: 'failed', interrupted: 'was interrupted', running: 'is running' }

  const { open, remaining } = $derived(runs.overview)
  const attempt = $derived(runs.last)
  const stoppedIn = $derived(
    attempt?.step.kind === 'install' && attempt.result?.phases.find(({ status }) => status !== 'complete'),
  )
  const hint = $derived(attempt?.links.find(({ kind }) => kind === 'echo')?.text ?? attempt?.result?.clues[0]?.meaning)
  const { task, stall, failedHosts = [] } = $derived<Partial<Progress>>(open?.progress ?? {})
</script>

{#if attempt}
  {const state = $derived(stateOf(attempt))}
  {const failure = $derived(attempt.result?.failures[0])}
  <section class="stack" aria-label="Latest attempt">
    <div class="row">
      <StatusMark status={LOOKS[state].status} label={LOOKS[state].label} />
      <h3 class="grow">
        {attempt.step.title}
        {#if attempt.step.playbook || attempt.origin === 'log'}{VERBS[state as keyof typeof VERBS] ??
            'is out of contact'}{/if}
        {#if stoppedIn}in {stoppedIn.title}{/if}
      </h3>
      <button type="button" class="link small" onclick={() => showAttempt(attempt.number)}>
        {attempt.origin === 'simulated' ? 'Simulated attempt' : 'Attempt'}&nbsp;{attempt.number}
      </button>
    </div>
    {#if state === 'out-of-contact'}
      <p>It was left running on the control host, and may have ended since.</p>
      {#if !terminals.run}
        <div class="row">
          <Button small onclick={() => runs.pickUp()}>Reconnect</Button>
          <Button small kind="ghost" onclick={giveUp}>Give up on it…</Button>
        </div>
      {/if}
    {:else if open}
      <p class="truncate muted" title={task}>
        {task ?? (open.progress.phases.length > 0 ? 'Finishing…' : 'Starting…')}
      </p>
      {#if failedHosts.length > 0}<p>Failed so far: {someOf(failedHosts)}</p>{/if}
      {#if stall}
        <p class="stall" data-tone="warning" role="alert">
          This task has been {stall.kind} for {shortDuration(stall.seconds)}{stall.hosts.length > 0
            ? ` on ${someOf(stall.hosts)}`
            : ''}.
          {#if stall.retriesLeft !== undefined}It has {count(stall.retriesLeft, 'retry', 'retries')} left.{/if}
          {#if stall.usualSeconds !== undefined}It usually takes {shortDuration(stall.usualSeconds)}.{/if}
        </p>
        <Probes probes={stall.probes} host={stall.hosts[0]} />
      {/if}
    {:else}
      {#if failure}<p class="failure">{failure.task ? `“${failure.task}”: ` : ''}{failure.message}</p>{/if}
      {#if hint && !prediction.hidden}<p><strong>Likely cause:</strong> {hint}</p>{/if}
      <ScoreLine score={attempt.score} />
      {#if runs.plan.length > 0}
        <p class="muted">
          {remaining.length > 0
            ? `Remaining: ${someOf(
                remaining.map(({ title }) => title),
                3,
              )}.`
            : 'Every phase is complete.'}
        </p>
      {/if}
      {#if state === 'complete'}<KeepOverrides {attempt} />{/if}
    {/if}
  </section>
{/if}

<style>
  section {
    gap: 5px;
    padding: 10px 16px 12px;
    border-bottom: 1px solid var(--border);
    background: var(--sunken);
  }
  section :global(p) {
    font-size: var(--small);
  }
  .failure {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .stall {
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--tint);
  }
</style>
