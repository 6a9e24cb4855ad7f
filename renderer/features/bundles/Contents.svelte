<script lang="ts">
  import type { Preview } from '../../../electron/service/bundles/export'
  import { api } from '../../app/api.svelte'
  import { count } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'

  const { preview }: { preview: Preview } = $props()

  const PARTS = {
    inventory: 'Inventory',
    site: 'Facts and mirror lists',
    recordings: 'Recordings',
    history: 'Earlier inventories',
    tree: 'Playbooks',
  }
  const parts = $derived(
    Object.entries(PARTS)
      .map(([part, title]) => ({ part, title, files: preview.files.filter((file) => file.part === part) }))
      .filter(({ files }) => files.length > 0),
  )
  let shown = $derived(parts[0]?.files[0]?.name ?? '')
  const text = loaded(() => api.bundles.text(shown))
</script>

<div class="contents">
  <nav class="scroll" aria-label="What goes in">
    {#each parts as { part, title, files } (part)}
      <details open={files.length <= 8}>
        <summary><strong>{title}</strong> <span class="muted">{count(files.length, 'file')}</span></summary>
        {#each files.toSorted((a, b) => Number(b.changed) - Number(a.changed)) as { name, changed } (name)}
          <button
            type="button"
            class="choice row"
            aria-current={name === shown}
            title={name}
            onclick={() => (shown = name)}
          >
            <span class="grow truncate">{name.replace(/^(tree|inventory\/0|site|recordings)\//, '')}</span>
            {#if changed}<span class="small muted">changed</span>{/if}
          </button>
        {/each}
      </details>
    {/each}
    {#if preview.leftOut.length > 0}
      <details>
        <summary><strong>Left out</strong> <span class="muted">{preview.leftOut.length}</span></summary>
        {#each preview.leftOut as name, index (index)}<p>{name}</p>{/each}
      </details>
    {/if}
    {#if preview.names.length > 0}
      <details open>
        <summary><strong>New names</strong> <span class="muted">for you only</span></summary>
        {#each preview.names as [before, after], index (index)}<p class="small">{before}<br />→ {after}</p>{/each}
      </details>
    {/if}
  </nav>
  <textarea
    class="mono"
    readonly
    aria-label="The file as it will be sent"
    value={text.loading ? '' : (text.value ?? text.error)}></textarea>
</div>

<style>
  .contents {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 340px minmax(0, 1fr);
    gap: 12px;
    min-height: 0;
    padding: 12px 20px;
  }
  summary {
    padding: 4px 0;
  }
  button,
  p {
    padding: 3px 8px 3px 14px;
    overflow-wrap: anywhere;
  }
  textarea {
    padding: 8px 10px;
    resize: none;
    white-space: pre;
  }
</style>
