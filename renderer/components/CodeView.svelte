<script lang="ts">
  import { EditorView } from '@codemirror/view'
  import type { Language } from '../editor/languages'
  import { pointAt } from '../editor/pointed-line'
  import { viewing } from '../editor/setup'

  interface Props {
    label: string
    text: string
    language?: Language
    /** The number of the text's first line, where it is an excerpt. Null for no numbers. */
    firstLine?: number | null
    /** The line to point at, by its number. */
    line?: number
    wrap?: boolean
  }
  const { label, text, language = 'text', firstLine = 1, line, wrap = false }: Props = $props()

  function show(parent: HTMLElement): () => void {
    const extensions = [viewing(label, language, firstLine), wrap ? EditorView.lineWrapping : []]
    const view = new EditorView({ parent, doc: text, extensions })
    if (line !== undefined) pointAt(view, line - (firstLine ?? 1) + 1, { scroll: firstLine === 1 })
    return () => view.destroy()
  }
</script>

<div class="code-view" {@attach show}></div>
