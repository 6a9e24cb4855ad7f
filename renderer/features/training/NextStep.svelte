<!-- Says what to do now, so that a first exercise needs no manual. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import SquareTerminal from '@lucide/svelte/icons/square-terminal'
  import { runCommand } from '../../app/commands'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import SpeedChoice from '../playback/SpeedChoice.svelte'
  import { canRun } from '../runs/commands'
  import { runs } from '../runs/runs.svelte'
  import { exercise } from './exercise.svelte'

  const { last, busy, overview } = $derived(runs)

  const { advice, action, command } = $derived.by(() => {
    const resume = { action: 'Resume', command: 'run.remaining' }
    if (runs.plan.length === 0)
      return { ...resume, advice: runs.problem ?? prediction.problem?.message ?? 'Reading the playbooks…' }
    if (!last)
      return {
        advice: 'First run the install as it is, and watch the terminal.',
        action: 'Run the install',
        command: 'run.everything',
      }
    if (busy) return { ...resume, advice: 'The install is running. Watch the terminal.' }
    if (overview.remaining.length > 0) {
      const failed = 'It failed, and its output says how. Work out why, mend it, and resume.'
      return { ...resume, advice: last.result?.outcome === 'failed' ? failed : 'Some phases have yet to run.' }
    }
    const unmet = exercise.grade?.criteria.some(({ met }) => met === false)
    const advice = unmet ? 'Every phase has run. See below for what is still missing.' : 'Checking your work…'
    return { advice, action: 'Run again from…', command: 'run.from' }
  })
</script>

<div class="stack">
  <p role="status">{advice}</p>
  <div class="row">
    {#if runs.plan.length > 0}<Button
        kind="primary"
        icon={Play}
        disabled={!canRun()}
        onclick={() => runCommand(command)}
      >
        {action}
      </Button>{/if}
    <Button icon={SquareTerminal} onclick={() => exercise.openHosts()}>Look at the hosts</Button>
  </div>
  {#if busy && exercise.briefing?.progress.mode === 'simulated'}<SpeedChoice />{/if}
</div>

<style>
  .stack {
    padding: 10px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .row {
    flex-wrap: wrap;
  }
</style>
