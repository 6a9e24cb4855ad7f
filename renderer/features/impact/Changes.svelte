<script lang="ts">
  import type { Impact } from '../../../simulator/explain/impact'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { fileName, someOf } from '../../app/format'
  import Badge from '../../components/Badge.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import DiffView from '../../components/DiffView.svelte'
  import { languageOf } from '../../editor/languages'
  import { runs } from '../runs/runs.svelte'

  const { impact, close }: { impact: Impact } & DialogProps<void> = $props()
  const all = $derived([...impact.notApplied, ...impact.changes])
  let index = $state(0)
  const chosen = $derived(all[index])
</script>

<Dialog title="What the edit changes in completed phases" {close} width={1040} height={600}>
  <div class="panes">
    <nav class="scroll" aria-label="Changes">
      {#each all as { subject, kind, phase, hosts }, at (at)}
        <button type="button" aria-current={at === index} title={subject} onclick={() => (index = at)}>
          <span class="row">
            <span class={['truncate grow', { mono: kind === 'file' }]}>
              {kind === 'file' ? fileName(subject) : subject}
            </span>
            {#if at < impact.notApplied.length}<Badge tone="error">not applied</Badge>{/if}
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
        <p class="small muted truncate">{kind === 'file' ? subject : `The arguments of “${subject}”`}</p>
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
    width: 100%;
    padding: 6px 10px;
    border-radius: var(--radius);
    text-align: left;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='true'] {
    background: var(--selected);
  }
  .diff {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  p {
    flex: none;
  }
</style>
