<script lang="ts">
  import type { Change } from '../../../simulator/explain/impact'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { fileName, someOf } from '../../app/format'
  import Badge from '../../components/Badge.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import DiffView from '../../components/DiffView.svelte'
  import { languageOf } from '../../editor/languages'
  import { runs } from '../runs/runs.svelte'

  /** The first `unapplied` of them are those that a second attempt would not make. */
  const { all, unapplied, close }: { all: readonly Change[]; unapplied: number } & DialogProps<void> = $props()
  let index = $state(0)
  const chosen = $derived(all[index])
</script>

<Dialog title="What the edit changes in completed phases" {close} width={1040} height={600}>
  <div class="panes">
    <nav class="scroll" aria-label="Changes">
      {#each all as { subject, kind, phase, hosts }, at (at)}
        <button type="button" class="choice" aria-current={at === index} title={subject} onclick={() => (index = at)}>
          <span class="row">
            <span class={['truncate grow', { mono: kind === 'file' }]}>
              {kind === 'file' ? fileName(subject) : subject}
            </span>
            {#if at < unapplied}<Badge tone="error">not applied</Badge>{/if}
          </span>
          <span class="truncate small muted">
            {runs.plan.find(({ id }) => id === phase)?.title} · {someOf(hosts, 1)}
          </span>
        </button>
      {/each}
    </nav>
    {#if chosen}
      {const { subject, kind, before, after } = $derived(chosen)}
      <div class="diff">
        <p class="small muted">{kind === 'file' ? subject : `The arguments of “${subject}”`}</p>
        {#key index}<DiffView
            label={subject}
            {before}
            {after}
            language={kind === 'file' ? languageOf(subject) : 'yaml'}
          />{/key}
      </div>
    {/if}
  </div>
</Dialog>

<style>
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / 320px minmax(0, 1fr);
    gap: 16px;
    padding: 4px 12px 12px;
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: 6px 10px;
  }
  .diff {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  p {
    flex: none;
    overflow-wrap: anywhere;
  }
</style>
