<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { pickPath } from '../../app/ask'
  import { fileName } from '../../app/format'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'

  const KINDS = ['images', 'packages'] as const

  async function choose(kind: (typeof KINDS)[number]): Promise<void> {
    const path = await pickPath({
      title: `The mirror’s ${kind}, one a line`,
      kind: 'file',
      start: workspace.current[kind],
    })
    if (path) await workspace.update({ [kind]: path })
  }
</script>

<div class="row small" role="group" aria-label="The mirror’s lists">
  <span class="muted">The mirror has</span>
  {#each KINDS as kind (kind)}
    {const path = $derived(workspace.current[kind])}
    <span class="row list">
      <Button small title={path} onclick={() => choose(kind)}>
        <span class="truncate">{path ? `the ${kind} in ${fileName(path)}` : `List of ${kind}…`}</span>
      </Button>
      {#if path}
        <Button
          small
          kind="ghost"
          icon={X}
          label="Drop the list of {kind}"
          onclick={() => workspace.update({ [kind]: undefined })}
        />
      {/if}
    </span>
  {/each}
</div>

<style>
  div {
    flex-wrap: wrap;
    padding: 6px 12px;
    border-top: 1px solid var(--border);
  }
  .list {
    gap: 0;
  }
  .truncate {
    max-width: 200px;
  }
</style>
