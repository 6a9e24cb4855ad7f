<script lang="ts">
  import RotateCcwClock from '@lucide/svelte/icons/rotate-ccw-clock'
  import type { Version } from '../../../electron/service/files/history'
  import { api } from '../../app/api.svelte'
  import { dateTime, timeAgo } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { toast } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import DiffView from '../../components/DiffView.svelte'
  import Empty from '../../components/Empty.svelte'
  import VirtualList from '../../components/VirtualList.svelte'
  import { editor } from '../../editor/editor.svelte'

  const REASONS = { found: 'Found on disk', saved: 'Saved', discarded: 'Discarded, unsaved' }

  const listed = loaded(() => {
    void editor.unsaved
    return api.files.versions(workspace.id)
  })
  const versions = $derived(listed.value ?? [])
  let selected = $state(0)
  let against = $state<'now' | 'previous'>('previous')
  const version = $derived(versions[selected])
  const previous = $derived(
    versions.slice(selected + 1).find(({ path, reason }) => path === version?.path && reason !== 'discarded'),
  )

  const textOf = ({ hash }: Version): Promise<string> => api.files.version({ workspace: workspace.id, hash })

  const compared = loaded(async () => {
    const [shown, older] = [version, against === 'previous' ? previous : undefined]
    void editor.revision
    if (!shown) return undefined
    const [file, text] = await Promise.all([editor.open(shown.path), textOf(shown)])
    return {
      file,
      text,
      ...(older ? { before: await textOf(older), after: text } : { before: text, after: file.text }),
    }
  })

  async function restore({ time }: Version): Promise<void> {
    const { file, text } = compared.value!
    if (file.dirty) await api.files.keepDiscarded({ workspace: workspace.id, path: file.path, text: file.text })
    file.replace(text)
    await editor.show(file.path)
    toast(`The version of ${dateTime(time)} is back in the editor. Save to keep it.`, { tone: 'pass' })
  }
</script>

{#if version}
  <div class="panes">
    <div class="versions">
      <VirtualList label="Versions" items={versions} rowHeight={50} bind:selected>
        {#snippet row({ path, time, reason })}
          <span class="version grow">
            <span class="truncate" title={path}>{editor.label(path)}</span>
            <span class="truncate small muted" title={dateTime(time)}>{REASONS[reason]} {timeAgo(time)}</span>
          </span>
        {/snippet}
      </VirtualList>
    </div>
    <div class="fill" aria-busy={compared.loading}>
      <div class="toolbar">
        <select
          aria-label="Compare"
          value={previous ? against : 'now'}
          onchange={(event) => (against = event.currentTarget.value as typeof against)}
        >
          <option value="previous" disabled={!previous}>What this version changed</option>
          <option value="now">What has changed since</option>
        </select>
        <span class="grow truncate small muted">{dateTime(version.time)}</span>
        <Button
          icon={RotateCcwClock}
          disabled={compared.loading || compared.value?.text === compared.value?.file.text}
          onclick={() => restore(version)}
        >
          Restore
        </Button>
      </div>
      {#if compared.error}
        <Empty title="This version cannot be shown">{compared.error}</Empty>
      {:else if compared.value}
        {const { before, after, file } = $derived(compared.value)}
        {#if before === after}<Empty title="No differences" />{:else}<DiffView
            label="Differences"
            {before}
            {after}
            language={file.language}
          />{/if}
      {/if}
    </div>
  </div>
{:else if listed.error}
  <Empty title="The history cannot be read">{listed.error}</Empty>
{:else if !listed.loading}
  <Empty icon={RotateCcwClock} title="No earlier versions yet">Each save is kept here.</Empty>
{/if}

<style>
  .versions {
    display: flex;
    flex: 0 0 min(210px, 34%);
    border-right: 1px solid var(--border);
  }
  .version {
    display: grid;
    padding: 0 12px;
  }
  select {
    max-width: 100%;
  }
</style>
