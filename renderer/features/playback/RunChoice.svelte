<script lang="ts">
  import type { PastRun, Source } from '../../../electron/service/playback/past-runs'
  import { api } from '../../app/api.svelte'
  import { loaded } from '../../app/loaded.svelte'
  import { toast } from '../../app/toasts.svelte'

  interface Props {
    label: string
    sources: readonly Source[]
    /** What the choice of no run says, where that is one. */
    none?: string
    path: string
    run?: PastRun
  }
  let { label, sources, none, path = $bindable(), run = $bindable() }: Props = $props()

  const inFile = loaded(() => (path ? api.playback.runs(path) : Promise.resolve([])))
  const runs = $derived(inFile.value ?? [])
  let index = $derived(runs.length - 1)
  $effect(() => void (run = runs[index]))
  $effect(() => void (inFile.error && toast(inFile.error, { tone: 'error' })))
</script>

<select aria-label={label} bind:value={path}>
  {#if none}<option value="">{none}</option>{/if}
  {#each sources as source, index (index)}
    <option value={source.path}>{source.title}{source.simulated ? ' (simulated)' : ''}</option>
  {/each}
</select>
{#if runs.length > 1}
  <select aria-label="{label}, which in the file" bind:value={index}>
    {#each runs as { index, outcome } (index)}<option value={index}>Run {index + 1}, {outcome}</option>{/each}
  </select>
{/if}

<style>
  select {
    flex: 1 1 150px;
    max-width: 240px;
  }
</style>
