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
</script>

<!-- `-e` stands for the command line, which is no file. -->
{#if file.includes('/')}
  <button type="button" class="link mono" title={label} onclick={() => editor.show(file, line, column)}>
    {short ? fileName(file) : label}{line ? `:${line}` : ''}
  </button>
{/if}
