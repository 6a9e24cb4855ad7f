<script lang="ts">
  import Film from '@lucide/svelte/icons/film'
  import FolderOpen from '@lucide/svelte/icons/folder-open'
  import type { PastRun, Source } from '../../../electron/service/playback/past-runs'
  import { api, onEvent } from '../../app/api.svelte'
  import { pickPath } from '../../app/ask'
  import { fileName } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Empty from '../../components/Empty.svelte'
  import Comparison from './Comparison.svelte'
  import RunChoice from './RunChoice.svelte'
  import RunOutline from './RunOutline.svelte'
  import SpeedChoice from './SpeedChoice.svelte'

  let revision = $state(0)
  $effect(() => onEvent('runs.changed', () => revision++))
  const known = loaded(() => {
    void [revision, workspace.current.recordings]
    return api.playback.sources(workspace.id)
  })
  let opened = $state.raw<Source[]>([])
  const sources = $derived([...(known.value ?? []), ...opened])

  let chosen = $state<string>()
  // The latest run, until the user chooses one.
  const path = $derived((sources.find((source) => source.path === chosen) ?? sources.at(-1))?.path ?? '')
  let run = $state.raw<PastRun>()
  let otherPath = $state('')
  let other = $state.raw<PastRun>()

  const placeOf = ({ path }: PastRun): number => sources.findIndex((source) => source.path === path)
  const inOrder = (a: PastRun, b: PastRun): number => placeOf(a) - placeOf(b) || a.index - b.index
  const titleOf = (side: PastRun): string =>
    `${sources[placeOf(side)]?.title ?? ''}${path === otherPath ? `, run ${side.index + 1}` : ''}`

  async function open(): Promise<void> {
    const picked = await pickPath({ title: 'Open a recording or log', kind: 'file' })
    if (!picked) return
    if (!sources.some((source) => source.path === picked))
      opened = [...opened, { path: picked, title: fileName(picked), simulated: false }]
    chosen = picked
  }
</script>

{#if sources.length > 0}
  <div class="toolbar">
    <RunChoice label="Run" {sources} bind:path={() => path, (value) => (chosen = value)} bind:run />
    <RunChoice label="Compare with" {sources} none="Compare with…" bind:path={otherPath} bind:run={other} />
    <Button kind="ghost" icon={FolderOpen} label="Open a recording or log" onclick={open} />
    <span class="grow"></span>
    <SpeedChoice />
  </div>
  <div class="scroll">
    {#if run && other}
      {const [before, after] = $derived(inOrder(run, other) < 0 ? [run, other] : [other, run])}
      <Comparison {before} {after} titles={[before, after].map(titleOf)} />
    {:else if run}
      <RunOutline {run} />
    {/if}
  </div>
{:else if known.error}
  <Empty title="The runs cannot be listed">{known.error}</Empty>
{:else if !known.loading}
  <Empty icon={Film} title="No runs to look back on yet">
    <p>Every run is recorded. Here you can play one again, or compare two.</p>
    <Button icon={FolderOpen} onclick={open}>Open a recording or log…</Button>
  </Empty>
{/if}
