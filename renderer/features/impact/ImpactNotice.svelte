<script lang="ts">
  import type { Change, Impact } from '../../../simulator/explain/impact'
  import { api } from '../../app/api.svelte'
  import { showDialog } from '../../app/dialogs.svelte'
  import { count } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import { MAX_HOSTS_UNASKED, whenCalm } from '../../app/when-calm'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { editor } from '../../editor/editor.svelte'
  import { askToRun } from '../runs/actions'
  import { runs } from '../runs/runs.svelte'
  import Changes from './Changes.svelte'

  const MARKS = { resume: 'info', 'go-back': 'warning', 'not-applied': 'error' } as const

  let asked = $state(false)
  const isSmall = $derived((prediction.verdict?.hostCount ?? 0) <= MAX_HOSTS_UNASKED)
  const answer = loaded(() => {
    const { planned, overview } = runs
    if (!prediction.current || !(isSmall || asked) || overview.attempts.length === 0) return undefined
    return whenCalm(() => api.impact.ofEdit({ ...planned, overlay: editor.overlay }))
  })
  const impact = $derived(prediction.current && !answer.loading ? answer.value : undefined)

  /** A file that a second attempt leaves alone is among the changes too, and is listed once. */
  function listed({ notApplied, changes }: Impact): Change[] {
    const isUnapplied = ({ subject, hosts }: Change): boolean =>
      notApplied.some((other) => other.subject === subject && String(other.hosts) === String(hosts))
    return [...notApplied, ...changes.filter((change) => !isUnapplied(change))]
  }
</script>

{#if impact}
  {const { kind, advice, phase, notApplied, waysOut } = $derived(impact)}
  {const all = $derived(listed(impact))}
  <section class="stack" aria-label="What the edit means">
    <div class="row">
      <StatusMark status={MARKS[kind]} />
      <p class="grow">{advice}</p>
    </div>
    <div class="row actions">
      {#each waysOut as { title, playbook } (playbook)}
        <Button small onclick={() => askToRun({ kind: 'playbook', playbook })}>{title}…</Button>
      {/each}
      {#if phase && kind === 'go-back'}
        <Button small onclick={() => askToRun({ kind: 'from', phase: phase.id })}>Run from {phase.title}…</Button>
      {/if}
      {#if all.length > 0}
        <button
          type="button"
          class="link small"
          onclick={() => showDialog(Changes, { all, unapplied: notApplied.length })}
        >
          Show {count(all.length, 'change')}
        </button>
      {/if}
    </div>
  </section>
{:else if !isSmall && !asked}
  <section>
    <button type="button" class="link small" onclick={() => (asked = true)}>
      Compare the inventory with what has run
    </button>
  </section>
{/if}

<style>
  section {
    gap: 6px;
    padding: 10px 16px;
    border-bottom: 1px solid var(--border);
  }
  .row {
    align-items: start;
  }
  .row > :global([role='img']) {
    margin-top: 2px;
  }
  .actions {
    flex-wrap: wrap;
    align-items: center;
  }
  .actions:not(:has(*)) {
    display: none;
  }
</style>
