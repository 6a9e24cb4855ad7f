<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import { api } from '../../app/api.svelte'
  import { confirm } from '../../app/ask'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import { withProgress } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import { editor } from '../../editor/editor.svelte'

  const scripts = loaded(() => (prediction.state === 'done' ? api.inventoryScripts.list(workspace.id) : undefined))

  async function run(path: string): Promise<void> {
    const text = `${path} --list\n\nIt runs as you, on this machine, and may use the network. Predictions use its output until Phasecast quits.`
    if (!(await confirm({ title: 'Run this inventory script?', text, action: 'Run' }))) return
    await withProgress(`Running ${editor.label(path)}`, api.inventoryScripts.run({ workspace: workspace.id, path }))
  }
</script>

{#each scripts.value ?? [] as { path, hasRun } (path)}
  <Banner>
    {#if hasRun}
      The prediction uses what {editor.label(path)} printed when you last ran it.
    {:else}
      {editor.label(path)} is a dynamic inventory script. It runs only when you ask.
    {/if}
    {#snippet actions()}<Button small icon={Play} onclick={() => run(path)}>
        {hasRun ? 'Run it again…' : 'Run it…'}
      </Button>{/snippet}
  </Banner>
{/each}
