<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil'
  import type { StatedHost } from '../../../simulator/queries/site-facts'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Badge from '../../components/Badge.svelte'
  import Button from '../../components/Button.svelte'
  import HostList from '../../components/HostList.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import { editFacts, importFacts, startSurvey } from './actions'
  import MirrorLists from './MirrorLists.svelte'

  const COLUMNS = [
    ['ip', 'IP'],
    ['resolves_to', 'Resolves to'],
    ['cpus', 'CPUs'],
    ['memory', 'Memory'],
    ['disk', 'Free disk'],
  ] as const

  const answer = loaded(() => prediction.follow('site-facts', undefined))

  function summaryOf({ host, fields, answers, count, recorded }: StatedHost): string {
    if (count === 0)
      return recorded
        ? 'Its facts come from a recording.'
        : host === 'localhost'
          ? 'No facts.'
          : 'No facts, so it counts as fresh and healthy.'
    const name = fields.hostname === undefined || fields.hostname === host ? [] : [`calls itself ${fields.hostname}`]
    return [...name, ...answers.filter(({ bad }) => !bad).map(({ text }) => text)].join(' · ')
  }
</script>

<NeedsVerdict {answer}>
  <div class="table fill">
    <HostList
      label="Facts of hosts"
      hosts={answer.value ?? []}
      nameOf={({ host }) => host}
      words={({ fields, answers }) => [...Object.values(fields), ...answers.map(({ text }) => text)]}
      rowHeight={54}
    >
      {#snippet tools()}
        <span class="grow"></span>
        <Button onclick={() => editFacts('*')}>All hosts…</Button>
        <Button onclick={importFacts}>Import…</Button>
        <Button onclick={startSurvey}>Survey…</Button>
      {/snippet}
      {#snippet header()}
        <span role="columnheader">Host</span>
        {#each COLUMNS as [name, title] (name)}<span role="columnheader">{title}</span>{/each}
        <span role="columnheader" aria-label="Actions"></span>
      {/snippet}
      {#snippet row(stated)}
        {const title = $derived(stated.host === 'localhost' ? 'The control host' : stated.host)}
        {const summary = $derived(summaryOf(stated))}
        <span role="rowheader" class="truncate" {title}>{title}</span>
        {#each COLUMNS as [name] (name)}
          <span role="cell" class={['truncate small', { muted: !stated.fields[name] }]} title={stated.fields[name]}>
            {stated.fields[name] ?? '–'}
          </span>
        {/each}
        <span role="cell">
          <Button
            kind="ghost"
            small
            icon={Pencil}
            label="Facts of {title}"
            onclick={() => editFacts(stated.host, stated)}
          />
        </span>
        <span role="cell" class="summary row small muted">
          {#each stated.answers.filter(({ bad }) => bad) as { text }, index (index)}<Badge tone="warning">
              {text}
            </Badge>{/each}
          <span class="truncate" title={summary}>{summary}</span>
        </span>
      {/snippet}
    </HostList>
  </div>
</NeedsVerdict>
<MirrorLists />

<style>
  .table {
    --columns: minmax(120px, 2fr) minmax(60px, 1fr) minmax(68px, 1fr) 36px 56px 60px 24px;
    --least-width: 600px;
  }
  [role='rowheader'] {
    font-weight: 500;
  }
  .summary {
    grid-column: 1 / -1;
    gap: 4px;
    overflow: hidden;
  }
</style>
