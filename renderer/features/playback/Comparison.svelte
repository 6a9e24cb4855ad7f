<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import type { Side } from '../../../electron/service/playback/compare'
  import type { PastRun } from '../../../electron/service/playback/past-runs'
  import { api } from '../../app/api.svelte'
  import { count, someOf } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import Button from '../../components/Button.svelte'
  import Empty from '../../components/Empty.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { STATUSES } from '../../components/status'
  import { playFrom } from './play'

  const { before, after, titles }: { before: PastRun; after: PastRun; titles: readonly string[] } = $props()
  const compared = loaded(() => api.playback.compare([before, after]))
</script>

{#snippet headings(first: string)}
  <thead><tr><th>{first}</th><th>{titles[0]}</th><th>{titles[1]}</th></tr></thead>
{/snippet}

{#snippet value(text: string | undefined)}
  <td>
    {#if text === undefined}<span class="muted">not set</span>{:else}<code>{text}</code>{/if}
  </td>
{/snippet}

{#snippet side(run: PastRun, { status, message, index }: Side)}
  <td>
    <span class="row">
      <StatusMark {status} />{STATUSES[status].label}
      <Button small kind="ghost" icon={Play} label="Play from here" onclick={() => playFrom(run, index)} />
    </span>
    {#if message}<pre class="muted">{message}</pre>{/if}
  </td>
{/snippet}

{#if compared.error}
  <Empty title="These runs cannot be compared">{compared.error}</Empty>
{:else if compared.value}
  {const { inventory, partings, tasks } = $derived(compared.value)}
  <section aria-label="What changed in the inventory">
    <h3>What changed in the inventory</h3>
    {#if inventory?.length}
      <table>
        {@render headings('Setting')}
        <tbody>
          {#each inventory as change (change)}
            <tr>
              <td><code>{change.name}</code><br /><span class="small muted">{change.where}</span></td>
              {@render value(change.before)}{@render value(change.after)}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      <p class="muted">
        {inventory ? 'Nothing. Secrets are not compared.' : 'A log does not hold its inventory, so that is not known.'}
      </p>
    {/if}
  </section>
  <section aria-label="Where the results first part">
    <h3>Where the results first part</h3>
    {#if tasks.parted > partings.length}
      <p>Only the first {partings.length} of the {count(tasks.parted, 'task')} that differ are listed.</p>
    {/if}
    {#if partings.length > 0}
      <table>
        {@render headings('Task')}
        <tbody>
          {#each partings as parting (parting)}
            <tr>
              <td>
                {parting.task}<br /><span class="small muted">
                  {[parting.phase, someOf(parting.hosts)].filter(Boolean).join(' · ')}
                </span>
              </td>
              {@render side(before, parting.before)}{@render side(after, parting.after)}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
    <p class="muted">
      {partings.length === 0 ? 'They do not. ' : ''}The runs share {count(tasks.shared, 'task')}. The first has {tasks.onlyBefore}
      of its own, and the second {tasks.onlyAfter}.
    </p>
  </section>
{/if}

<style>
  h3,
  p {
    padding: 10px 12px 0;
  }
  section {
    margin-bottom: 14px;
  }
  table {
    table-layout: fixed;
  }
  td {
    overflow-wrap: anywhere;
    vertical-align: top;
  }
</style>
