<script lang="ts">
  import Server from '@lucide/svelte/icons/server'
  import type { HostRow } from '../../../simulator/queries/hosts'
  import { layout } from '../../app/layout.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Badge from '../../components/Badge.svelte'
  import type { Tone } from '../../components/status'
  import StatusMark from '../../components/StatusMark.svelte'
  import { editor } from '../../editor/editor.svelte'

  const SHOWN = 5

  const {
    title,
    purpose,
    tone = 'neutral',
    hosts,
  }: { title: string; purpose?: string; tone?: Tone; hosts: readonly HostRow[] } = $props()
  const fails = (host: HostRow): boolean => host.fails && !prediction.hidden
  const shown = $derived(
    hosts.length > SHOWN ? hosts.toSorted((a, b) => Number(fails(b)) - Number(fails(a))).slice(0, SHOWN - 1) : hosts,
  )
</script>

<section aria-label={title} data-tone={tone} class={{ none: hosts.length === 0 }}>
  <header class="row">
    <h3>{title}</h3>
    <span class="grow small muted"><span class="purpose">{purpose}</span></span>
    <Badge {tone}>{hosts.length === 0 ? 'none' : hosts.length.toLocaleString('en')}</Badge>
  </header>
  {#if hosts.length > 0}
    <ul>
      {#each shown as host (host.name)}
        <li>
          <button
            class="choice row"
            title="Show the line of {host.name}"
            onclick={() => host.span && editor.show(host.span.file, host.span.line)}
          >
            {#if fails(host)}<StatusMark status="fail" size={14} />{:else}<Server size={14} class="muted" />{/if}
            <span class="grow truncate">{host.name}</span>
            <span class="address small muted">{host.address ?? host.connectsTo}</span>
          </button>
        </li>
      {/each}
      {#if shown.length < hosts.length}
        <li>
          <button class="choice row link" onclick={() => layout.showView('hosts')}>
            and {(hosts.length - shown.length).toLocaleString('en')} more
          </button>
        </li>
      {/if}
    </ul>
  {/if}
</section>

<style>
  section {
    container-type: inline-size;
    min-width: 0;
    overflow: hidden;
    border: 1px solid color-mix(in srgb, var(--tone) 38%, var(--surface));
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  header {
    padding: 6px 8px 6px 12px;
    background: var(--tint);
    white-space: nowrap;
  }
  .none {
    border-style: dashed;
  }
  .none header {
    background: none;
  }
  ul {
    padding: 4px;
  }
  button {
    height: 24px;
    padding: 0 8px;
  }
  @container (width < 220px) {
    .purpose,
    .address {
      display: none;
    }
  }
</style>
