<script lang="ts">
  import { count } from '../../app/format'
  import { layout } from '../../app/layout.svelte'
  import { editor } from '../../editor/editor.svelte'

  const LANGUAGES = { ini: 'INI', yaml: 'YAML', text: 'Text' }
  const file = $derived(editor.active)

  /** Unsaved text is kept for next time, so only text that has not reached the service yet is worth a question. */
  function onbeforeunload(event: Event): void {
    if (!editor.drafts.behind) return
    void editor.drafts.flush()
    event.preventDefault()
  }
</script>

<svelte:window {onbeforeunload} />

{#if file && layout.view === 'editor'}
  <span class="cursor">Line {file.cursor.line}, column {file.cursor.column}</span>
  <span>{file.lineEnds === 'mixed' ? 'Mixed line ends' : file.lineEnds}</span>
  <span>{LANGUAGES[file.language]}</span>
{/if}
<span>{editor.unsaved.length > 0 ? count(editor.unsaved.length, 'unsaved file') : 'Saved'}</span>

<style>
  .cursor {
    font-variant-numeric: tabular-nums;
  }
</style>
