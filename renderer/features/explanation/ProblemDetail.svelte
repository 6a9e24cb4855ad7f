<script lang="ts">
  import type { Problem } from '../../../electron/service/prediction/feature'
  import { runCommand } from '../../app/commands'
  import Button from '../../components/Button.svelte'
  import Place from '../../components/Place.svelte'
  import Fixes from './Fixes.svelte'

  const { problem }: { problem: Problem } = $props()
</script>

<div class="stack">
  <p>{problem.message}</p>
  {#if problem.span}
    <Place {...problem.span} />
  {:else}
    <span><Button onclick={() => runCommand('workspace.settings')}>Workspace settings…</Button></span>
  {/if}
  <Fixes fixes={problem.fix ? [problem.fix] : []} primary />
</div>

<style>
  div {
    padding: 14px 16px;
  }
  p {
    white-space: pre-wrap;
  }
</style>
