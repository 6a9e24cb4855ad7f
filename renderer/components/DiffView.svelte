<script lang="ts">
  import { unifiedMergeView } from '@codemirror/merge'
  import { EditorView } from '@codemirror/view'
  import type { Language } from '../editor/languages'
  import { viewing } from '../editor/setup'

  interface Props {
    label: string
    before: string
    after: string
    language?: Language
  }
  const { label, before, after, language = 'text' }: Props = $props()

  function show(parent: HTMLElement): () => void {
    const changes = unifiedMergeView({
      original: before,
      mergeControls: false,
      syntaxHighlightDeletions: false,
      collapseUnchanged: { margin: 3 },
    })
    const view = new EditorView({
      parent,
      doc: after,
      extensions: [viewing(label, language), EditorView.lineWrapping, changes],
    })
    return () => view.destroy()
  }
</script>

<div class="code-view" {@attach show}></div>

<style>
  div :global {
    .cm-editor .cm-line.cm-changedLine {
      background: color-mix(in srgb, var(--pass) 11%, transparent);
    }
    .cm-editor .cm-content .cm-changedText {
      background: color-mix(in srgb, var(--pass) 19%, transparent);
    }
    .cm-editor .cm-deletedChunk {
      padding: 0 12px 0 8px;
      background: color-mix(in srgb, var(--fail) 11%, transparent);
    }
    .cm-editor .cm-deletedChunk .cm-deletedText {
      background: color-mix(in srgb, var(--fail) 24%, transparent);
    }
    /* Signs as well as colours. */
    .cm-editor .cm-changeGutter {
      width: 16px;
      text-align: center;
    }
    .cm-editor .cm-changeGutter .cm-gutterElement {
      background: none;
    }
    .cm-changedLineGutter::before {
      content: '+';
      color: var(--pass);
    }
    .cm-deletedLineGutter::before {
      content: '−';
      color: var(--fail);
    }
    .cm-changeGutter ~ * .cm-gutterElement::before,
    .cm-lineNumbers .cm-gutterElement::before {
      content: none;
    }
    .cm-editor .cm-collapsedLines {
      background: var(--hover);
      color: var(--muted);
      font-family: var(--font);
    }
    .cm-collapsedLines::before,
    .cm-collapsedLines::after {
      display: none;
    }
  }
</style>
