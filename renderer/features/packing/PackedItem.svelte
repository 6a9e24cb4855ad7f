<script lang="ts">
  import type { PackedImage, PackedPackage } from '../../../simulator/openshift/packing/shape'
  import { count, someOf } from '../../app/format'
  import Badge from '../../components/Badge.svelte'

  const { item, titleOf }: { item: PackedImage | PackedPackage; titleOf(phase: string | null): string } = $props()

  const NEEDS = { install: '', later: 'after the install', example: 'example', check: 'only looked for' }

  let open = $state(false)
  const image = $derived('reference' in item ? item : undefined)
  const name = $derived('reference' in item ? item.reference : item.request)
  const hosts = $derived(new Set(item.uses.flatMap((use) => use.hosts)).size)
</script>

<details bind:open>
  <summary class="row">
    <span class="mono grow">{name}</span>
    {#if item.lacking}<Badge tone={item.need === 'install' || !image ? 'error' : 'warning'}>missing</Badge>{/if}
    {#if image?.escapes}<Badge tone="warning" title="The install asks a public registry for it">
        not from the mirror
      </Badge>{/if}
    {#if image?.guessedTag}<Badge tone="unknown">likeliest tag</Badge>{/if}
    {#if NEEDS[item.need]}<Badge>{NEEDS[item.need]}</Badge>{/if}
    {#if hosts > 0}<span class="hosts small muted">{count(hosts, 'host')}</span>{/if}
  </summary>
  {#if open}
    <dl class="small">
      {#if image}
        <dt>Source</dt>
        <dd class="mono">{image.source ?? 'None: this is not a valid reference.'}</dd>
        <dt>In the mirror</dt>
        <dd class={{ mono: image.mirror }}>{image.mirror ?? 'The inventory names no mirror. Set oreg_url.'}</dd>
      {/if}
      {#each item.uses as use (use)}
        <dt>{titleOf(use.phase)}</dt>
        <dd>{use.what}{use.hosts.length > 0 ? `, on ${someOf(use.hosts, 8)}` : ''}</dd>
      {/each}
    </dl>
  {/if}
</details>

<style>
  summary {
    flex-wrap: wrap;
    gap: 0 6px;
    margin: 0 -6px;
    padding: 2px 6px;
    border-radius: var(--radius);
  }
  summary:hover,
  [open] > summary {
    background: var(--hover);
  }
  summary .mono {
    flex-basis: 240px;
  }
  .mono {
    overflow-wrap: anywhere;
  }
  .hosts {
    white-space: nowrap;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(30%) 1fr;
    gap: 2px 12px;
    margin: 4px 0 8px 12px;
  }
  dt {
    color: var(--muted);
  }
</style>
