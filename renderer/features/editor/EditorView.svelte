<script lang="ts">
  import Files from '@lucide/svelte/icons/files'
  import Lock from '@lucide/svelte/icons/lock'
  import { keyLabel, runCommand } from '../../app/commands'
  import { fileName } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import Empty from '../../components/Empty.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import Tabs from '../../components/Tabs.svelte'
  import { editor } from '../../editor/editor.svelte'
  import { closeFile } from '../../editor/session'
  import Conflict from './Conflict.svelte'
  import FileView from './FileView.svelte'
  import { marksOf, marksOfProblem } from './marks'

  /** Past this many files, the rest get a tab only once they are opened. */
  const STANDING_TABS = 6

  const marks = $derived.by(() => {
    const { hidden, problem, verdict } = prediction
    if (hidden) return []
    return problem ? marksOfProblem(problem) : verdict ? marksOf(verdict) : []
  })
  const standing = $derived(editor.paths.slice(0, STANDING_TABS))
  const tabs = $derived(
    [...new Set([...standing, ...editor.files.keys()])].map((id) => {
      const file = editor.files.get(id)
      return { id, file, title: file?.readOnly ? fileName(id) : editor.label(id) }
    }),
  )
  const file = $derived(editor.active)

  const worstOf = (path: string): 'error' | 'warning' | undefined =>
    (['error', 'warning'] as const).find((severity) =>
      marks.some((mark) => mark.file === path && mark.severity === severity),
    )
</script>

<div class="bar row">
  <Tabs
    label="Files"
    {tabs}
    selected={file?.path}
    onselect={async (path) => (editor.active = await editor.open(path))}
    closable={(tab) => !standing.includes(tab.id) && !tab.file?.dirty}
    onclose={(path) => closeFile(editor.files.get(path)!)}
  >
    {#snippet after(tab)}
      {const worst = $derived(worstOf(tab.id))}
      {#if worst}<StatusMark status={worst} size={13} />{/if}
      {#if tab.file?.dirty}<span class="unsaved" role="img" aria-label="Unsaved" title="Unsaved"></span>{/if}
    {/snippet}
  </Tabs>
  <span class="grow"></span>
  {#if editor.unsaved.length > 0}
    <Button small title={keyLabel('$mod+S')} onclick={() => editor.saveAll()}>Save</Button>
  {/if}
  <Button kind="ghost" small icon={Files} label="Go to file, or make one" onclick={() => runCommand('file.go')} />
</div>
{#if file}
  {#if file.readOnly}<p class="path row small muted">
      <Lock size={13} /><span class="truncate">{editor.label(file.path)}</span>
    </p>{/if}
  {#if file.conflict}<Conflict {file} disk={file.conflict} />{/if}
  {#key file}<FileView {file} {marks} />{/key}
{:else if editor.unopened}
  <Empty title="There is nothing to edit here">{editor.unopened}</Empty>
{/if}

<style>
  .bar {
    flex: none;
    gap: 4px;
    height: var(--bar);
    padding-right: 8px;
    border-bottom: 1px solid var(--border);
  }
  .unsaved {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: currentColor;
  }
  .path {
    gap: 6px;
    padding: 4px 12px;
    border-bottom: 1px solid var(--border);
    background: var(--sunken);
  }
</style>
