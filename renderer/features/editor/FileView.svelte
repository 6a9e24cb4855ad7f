<script lang="ts" module>
  import type { StateEffect } from '@codemirror/state'

  /** An element forgets its scroll position when it leaves the page. */
  const scrollPositions = new WeakMap<OpenFile, StateEffect<unknown>>()
</script>

<script lang="ts">
  import { untrack } from 'svelte'
  import { count } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import type { OpenFile } from '../../editor/open-file.svelte'
  import { lastPlace } from '../../editor/session'
  import { MAX_MARKS, showMarks } from './mark-extension'
  import type { Mark } from './marks'

  const REMEMBER_MS = 500

  const props: { file: OpenFile; marks: readonly Mark[] } = $props()
  // The parent makes a new one of these for each file.
  const file = untrack(() => props.file)
  const { view, path } = file
  const line = $derived(file.cursor.line)
  const marks = $derived(file.readOnly ? [] : props.marks.filter((mark) => mark.file === path))

  function adopt(parent: HTMLElement): () => void {
    parent.append(view.dom)
    view.dispatch({ effects: scrollPositions.get(file) })
    if (document.activeElement === document.body) view.focus()
    const remember = (): void => void (view.dom.isConnected && scrollPositions.set(file, view.scrollSnapshot()))
    view.scrollDOM.addEventListener('scroll', remember)
    return () => view.scrollDOM.removeEventListener('scroll', remember)
  }

  // Line numbers hold only for the text that was predicted. Until the next verdict, old marks move with the text.
  $effect(() => {
    if (file.readOnly || (prediction.state !== 'done' && !prediction.hidden)) return
    const current = marks
    untrack(() => showMarks(view, current))
  })

  $effect(() => {
    if (file.readOnly) return
    const [place, value] = [lastPlace(workspace.id), { path, line }]
    const timer = setTimeout(() => (place.value = value), REMEMBER_MS)
    return () => clearTimeout(timer)
  })
</script>

<div class={{ stale: prediction.state !== 'done' }} {@attach (parent) => untrack(() => adopt(parent))}></div>
{#if marks.length > MAX_MARKS}
  <Banner>
    Only {MAX_MARKS} of this file’s {count(marks.length, 'mark')} are drawn. The explanation has the rest.
  </Banner>
{/if}

<style>
  div {
    --ink: 100%;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .stale {
    --ink: 35%;
  }
  div :global {
    .cm-line.cm-failing,
    .cm-note {
      background: color-mix(in srgb, color-mix(in srgb, var(--fail) var(--ink), var(--faint)) 9%, transparent);
    }
    .cm-note {
      contain: inline-size;
      padding: 0 12px 4px 8px;
      overflow: hidden;
      color: color-mix(in srgb, var(--fail) var(--ink), transparent);
      font: var(--small) / 20px var(--font);
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    .cm-note strong {
      margin-right: 8px;
    }
    .cm-editor .cm-lintRange {
      padding: 0;
      background: none;
      text-decoration: underline wavy 1px color-mix(in srgb, var(--mark) var(--ink), transparent);
      text-decoration-skip-ink: none;
      text-underline-offset: 3px;
    }
    .cm-editor .cm-lintRange-info {
      text-decoration-style: dotted;
    }
    :is(.cm-lintRange-error, .cm-lint-marker-error, .cm-diagnostic-error) {
      --mark: var(--fail);
      --shape: circle(50%);
    }
    :is(.cm-lintRange-warning, .cm-lint-marker-warning, .cm-diagnostic-warning) {
      --mark: var(--warn);
      --shape: polygon(50% 0, 100% 100%, 0 100%);
    }
    :is(.cm-lintRange-info, .cm-lint-marker-info, .cm-diagnostic-info) {
      --mark: var(--accent);
      --shape: inset(15%);
    }
    .cm-editor .cm-gutter-lint {
      width: 18px;
    }
    .cm-editor .cm-gutter-lint .cm-gutterElement {
      padding: 6px 0 0 9px;
    }
    .cm-editor .cm-lint-marker {
      content: normal;
      width: 9px;
      height: 9px;
      background: color-mix(in srgb, var(--mark) var(--ink), transparent);
      clip-path: var(--shape);
    }
    .cm-editor .cm-diagnostic {
      max-width: 520px;
      max-height: 260px;
      margin: 8px;
      padding: 0 4px 0 10px;
      overflow: auto;
      border-left: 3px solid var(--mark);
      overflow-wrap: anywhere;
    }
    .cm-diagnosticText {
      display: block;
    }
    .cm-editor .cm-diagnosticSource {
      color: var(--muted);
      font-size: var(--small);
      opacity: 1;
    }
    .cm-editor .cm-diagnosticAction {
      margin: 6px 6px 4px 0;
      padding: 2px 8px;
      border-radius: var(--radius);
      background: var(--accent-fill);
      font-size: var(--small);
    }
  }
  .stale :global(.cm-diagnosticAction) {
    display: none;
  }
</style>
