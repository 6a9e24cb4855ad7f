<script lang="ts">
  import type { Excerpt } from '../../../simulator/queries/task-detail'
  import type { TaskRow } from '../../../simulator/queries/task-results'
  import { count, fileName } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Banner from '../../components/Banner.svelte'
  import CodeView from '../../components/CodeView.svelte'
  import Empty from '../../components/Empty.svelte'
  import Place from '../../components/Place.svelte'
  import Tabs from '../../components/Tabs.svelte'
  import TaskSource from '../../components/TaskSource.svelte'
  import { languageOf, type Language } from '../../editor/languages'
  import { SOURCES } from './sources'

  interface Part extends Partial<Excerpt> {
    id: string
    title: string
    language?: Language
  }

  const { row }: { row: TaskRow } = $props()
  let chosen = $state<string>()

  const answer = loaded(() => prediction.query('task-detail', { step: row.step, host: row.host }))
  const detail = $derived(answer.value)
  const parts = $derived.by((): Part[] => {
    if (!detail) return []
    const texts: Part[] = [
      { id: 'message', title: 'Message', ...detail.message },
      { id: 'when', title: 'Conditions', text: detail.conditions.join('\n') },
      ...detail.files.map(({ path, ...excerpt }, index) => ({
        id: `file-${index}`,
        title: fileName(path) || path,
        ...excerpt,
        language: languageOf(path),
      })),
      { id: 'args', title: 'Arguments', ...detail.args, language: 'yaml' },
      { id: 'result', title: 'Result', ...detail.result, language: 'yaml' },
    ]
    return [...texts.filter(({ text }) => text), ...(detail.span ? [{ id: 'source', title: 'Playbook' }] : [])]
  })
  const part = $derived(parts.find(({ id }) => id === chosen) ?? parts[0])
</script>

<header>
  <div class="row">
    <h3 class="grow truncate" title={row.name}>{row.name}</h3>
    {#if detail?.span}<Place file={detail.span.file} line={detail.span.line} short />{/if}
  </div>
  <p class="small muted">
    <code>{detail?.action}</code> on {row.host}{detail?.target && detail.target !== row.host
      ? `, delegated to ${detail.target}`
      : ''}.
    {SOURCES[row.source].meaning}.
    {#if detail?.hidden}The task has <code>no_log</code>, so its arguments and result are not shown.{/if}
  </p>
</header>
<div class="tabs">
  <Tabs label="Parts of the task" tabs={parts} selected={part?.id} onselect={(id) => (chosen = id)} />
</div>
{#if answer.error}
  <Empty title="This task cannot be shown">{answer.error}</Empty>
{:else if part?.text}
  {#if part.cutFrom}
    <Banner>
      Only the first {part.text.length.toLocaleString('en')} of {count(part.cutFrom, 'character')} are shown.
    </Banner>
  {/if}
  <div class="fill text">
    <CodeView
      label={part.title}
      text={part.text}
      language={part.language}
      firstLine={part.id.startsWith('file') ? 1 : null}
      wrap
    />
  </div>
{:else if part && detail?.span}
  <div class="source scroll">
    <div class="stack"><TaskSource file={detail.span.file} line={detail.span.line} /></div>
  </div>
{/if}

<style>
  header {
    padding: 10px 12px 0;
    background: var(--sunken);
  }
  .tabs {
    --bar: 32px;
    border-bottom: 1px solid var(--border);
    background: var(--sunken);
  }
  .text {
    --hang: 0px;
    padding-left: 4px;
  }
  .source {
    padding: 12px;
  }
</style>
