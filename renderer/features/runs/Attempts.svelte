<script lang="ts">
  import { runCommand } from '../../app/commands'
  import { dateTime, shortDuration, timeAgo } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import Badge from '../../components/Badge.svelte'
  import Button from '../../components/Button.svelte'
  import Empty from '../../components/Empty.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import AttemptDetail from './AttemptDetail.svelte'
  import { canRun } from './commands'
  import { runs } from './runs.svelte'
  import { LOOKS, stateOf } from './wording'

  const attempts = $derived(runs.overview.attempts.toReversed())
  const selected = $derived(attempts.find(({ number }) => number === runs.selected) ?? attempts[0])
</script>

{#if selected}
  <div class="panes">
    <ol aria-label="Attempts">
      {#each attempts as attempt (attempt.number)}
        {const look = $derived(LOOKS[stateOf(attempt)])}
        <li>
          <button
            type="button"
            class="choice row"
            aria-current={attempt === selected}
            onclick={() => (runs.selected = attempt.number)}
          >
            <span class="number muted small">{attempt.number}</span>
            <StatusMark status={look.status} label={look.label} size={14} />
            <span class="grow truncate">{attempt.step.title}</span>
            {#if attempt.score?.kind === 'miss' && !prediction.hidden}<Badge tone="error">Miss</Badge>{/if}
            <span class="muted small" title={attempt.started && dateTime(attempt.started)}>
              {attempt.result?.seconds === undefined
                ? attempt.started && timeAgo(attempt.started)
                : shortDuration(attempt.result.seconds)}
            </span>
          </button>
        </li>
      {/each}
    </ol>
    {#key selected.number}<AttemptDetail attempt={selected} />{/key}
  </div>
{:else if runs.known}
  <Empty title="Nothing has been run yet">
    <p>If you began without Phasecast, import that log to resume from it.</p>
    <Button small disabled={!canRun()} onclick={() => runCommand('run.import')}>Import runs…</Button>
  </Empty>
{:else if runs.problem}
  <Empty title="The attempts cannot be read">{runs.problem}</Empty>
{/if}

<style>
  ol {
    flex: none;
    width: min(320px, 35%);
    padding: 6px;
    overflow: auto;
    border-right: 1px solid var(--border);
  }
  button {
    height: 28px;
    padding: 0 8px 0 4px;
  }
  .number {
    min-width: 20px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
