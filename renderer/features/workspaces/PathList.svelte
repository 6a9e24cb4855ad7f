<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import X from '@lucide/svelte/icons/x'
  import { pickPath } from '../../app/ask'
  import { fileName, folderOf } from '../../app/format'
  import Button from '../../components/Button.svelte'

  interface Props {
    label: string
    /** Shown while the list is empty. */
    hint: string
    kind?: 'file' | 'any'
    /** Where the picker starts. */
    near?: string
    paths: string[]
  }
  let { label, hint, kind = 'file', near, paths = $bindable() }: Props = $props()

  async function add(): Promise<void> {
    const path = await pickPath({ title: label, kind, start: near ? `${folderOf(near)}/` : undefined })
    if (path && !paths.includes(path)) paths = [...paths, path]
  }
</script>

<div role="group" aria-label={label}>
  <div class="row">
    <span class="label grow">{label}</span>
    <Button kind="ghost" small icon={Plus} onclick={add}>Add…</Button>
  </div>
  <ul>
    {#each paths as path, index (index)}
      <li class="row" title={path}>
        <span class="mono truncate">{fileName(path)}</span>
        <span class="grow truncate muted small">{folderOf(path)}</span>
        <Button
          kind="ghost"
          small
          icon={X}
          label="Remove {fileName(path)}"
          onclick={() => (paths = paths.filter((other) => other !== path))}
        />
      </li>
    {:else}
      <li class="hint muted small">{hint}</li>
    {/each}
  </ul>
</div>

<style>
  div {
    min-width: 0;
  }
  .label {
    font-weight: 500;
  }
  ul {
    margin-top: 2px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  li {
    padding: 2px 2px 2px 8px;
  }
  .hint {
    padding: 5px 8px;
  }
</style>
