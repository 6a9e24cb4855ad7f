<script lang="ts">
  import { api } from '../app/api.svelte'
  import { loaded } from '../app/loaded.svelte'
  import CodeView from './CodeView.svelte'

  const MAX_LINES = 24

  const props: { file: string; line: number } = $props()
  const { file, line } = $derived(props)

  /** The task ends at the next line that is indented no deeper than its own dash. */
  function taskAt(text: string, first: number): string {
    const lines = text.split(/\r?\n/).slice(first - 1, first - 1 + MAX_LINES)
    const indent = Math.max(0, lines[0]?.search(/\S/) ?? 0)
    const end = lines.findIndex(
      (candidate, index) => index > 0 && candidate.trim() !== '' && candidate.search(/\S/) <= indent,
    )
    const own = end < 0 ? lines : lines.slice(0, end)
    return own
      .map((kept) => kept.slice(indent))
      .join('\n')
      .trimEnd()
  }

  const source = loaded(async () => {
    const first = line
    return { first, text: taskAt((await api.files.peek(file)).text, first) }
  })
</script>

{#if source.value?.text}
  <div>
    <CodeView label="The task’s source" text={source.value.text} language="yaml" firstLine={source.value.first} wrap />
  </div>
{/if}

<style>
  div {
    --hang: 4ch;
    --small: 11px;
    --code-ground: var(--sunken);
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
