<script lang="ts">
  import { fileName } from '../app/format'
  import { editor } from '../editor/editor.svelte'

  const {
    file,
    line,
    column,
    short = false,
  }: { file: string; line?: number; column?: number; short?: boolean } = $props()
  const label = $derived(editor.label(file))
  const name = $derived(fileName(file))
</script>

<!-- `-e` stands for the command line, which is no file. -->
{#if file.includes('/')}
  <button type="button" class="link mono" title={label} onclick={() => editor.show(file, line, column)}>
    {#if !short && label !== name}<span class="truncate">{label.slice(0, -name.length)}</span>{/if}<span
      class="name truncate"
    >
      {name}{line ? `:${line}` : ''}
    </span>
  </button>
{/if}

<style>
  /* Where there is no room, the folders give way before the name does. */
  button {
    display: inline-flex;
    max-width: 100%;
  }
  .name {
    flex: none;
    max-width: 100%;
  }
</style>
