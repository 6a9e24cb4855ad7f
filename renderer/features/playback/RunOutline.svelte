<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import SkipForward from '@lucide/svelte/icons/skip-forward'
  import type { PastRun } from '../../../electron/service/playback/past-runs'
  import { shortDuration } from '../../app/format'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { playFrom } from './play'

  const { run }: { run: PastRun } = $props()
  /** How many tasks before a failure are played with it. */
  const LEAD_IN = 2
  const { failure, phases } = $derived(run)
</script>

<div class="stack outline">
  <div class="row">
    <Button kind="primary" icon={Play} onclick={() => playFrom(run, 0)}>Play from the start</Button>
    {#if failure}<Button
        icon={SkipForward}
        onclick={() => playFrom(run, Math.max(0, failure.from - LEAD_IN), failure.from)}
      >
        Jump to the failure
      </Button>{/if}
  </div>
  <ol>
    {#each phases as { title, status, seconds, from }, index (index)}
      <li class="row">
        <StatusMark status={status === 'unfinished' ? 'interrupted' : status} />
        <span class="grow truncate">{title}</span>
        {#if seconds !== undefined}<span class="small muted">{shortDuration(seconds)}</span>{/if}
        <Button small kind="ghost" icon={Play} label="Play from {title}" onclick={() => playFrom(run, from)} />
      </li>
    {/each}
  </ol>
  {#if failure}
    <h3>{failure.task}</h3>
    <pre class="muted">{failure.message}</pre>
  {/if}
</div>

<style>
  .outline {
    max-width: 620px;
    padding: 14px 16px;
  }
  li {
    min-height: 32px;
    border-bottom: 1px solid var(--border);
  }
</style>
