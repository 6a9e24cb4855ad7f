<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Play from '@lucide/svelte/icons/play'
  import Square from '@lucide/svelte/icons/square'
  import { choose } from '../../app/ask'
  import { isEnabled, keyLabel, runCommand } from '../../app/commands'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { COMMANDS } from './commands'
  import { runs } from './runs.svelte'
  import { terminals } from './terminal/terminals.svelte'

  const { remaining, open } = $derived(runs.overview)
  const warning = $derived(runs.problem ?? runs.ansible?.advice)

  const more = (): Promise<void> =>
    choose(
      'Run',
      COMMANDS.filter(isEnabled).map(({ title, keys, run }) => ({ title, keys: keys && keyLabel(keys[0]!), run })),
    )
</script>

<section class="stack" aria-label="Run">
  {#if warning}
    <p class="warning row small"><StatusMark status="warning" size={14} /><span class="grow">{warning}</span></p>
  {/if}
  {#if runs.plan.length > 0}
    <p class="small muted" role="status">
      {#if remaining.length === 0}Every phase is complete.
      {:else}{runs.plan.length - remaining.length} of {runs.plan.length} complete. {open
          ? ''
          : `Next: ${remaining[0]!.title}`}{/if}
    </p>
  {/if}
  <div class="buttons row">
    {#if terminals.run}
      <Button icon={Square} onclick={() => runCommand('run.stop')}>Stop</Button>
    {:else if open}
      <Button kind="primary" onclick={() => runs.pickUp()}>Reconnect</Button>
    {:else}
      <Button kind="primary" icon={Play} disabled={remaining.length === 0} onclick={() => runCommand('run.next')}>
        Run next
      </Button>
      <Button disabled={remaining.length === 0} onclick={() => runCommand('run.remaining')}>Run the rest</Button>
    {/if}
    <Button kind="ghost" icon={Ellipsis} label="More ways to run" onclick={more} />
  </div>
</section>

<style>
  section {
    flex: none;
    padding: 10px 8px 12px 16px;
    border-top: 1px solid var(--border);
  }
  .buttons {
    flex-wrap: wrap;
    gap: 6px;
  }
  .buttons > :global(:last-child) {
    margin-left: auto;
  }
  .warning {
    align-items: flex-start;
    overflow-wrap: anywhere;
  }
  .warning > :global(:first-child) {
    margin-top: 2px;
  }
</style>
