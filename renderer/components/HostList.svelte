<!-- A table with a row for each host that the filter above it leaves. `--columns` and `--least-width` size it. -->
<script lang="ts" generics="Host">
  import type { Snippet } from 'svelte'
  import { matches } from '../app/format'
  import Empty from './Empty.svelte'
  import VirtualList from './VirtualList.svelte'

  interface Props {
    label: string
    hosts: readonly Host[]
    nameOf(host: Host): string
    /** What the filter looks in, besides the name. */
    words(host: Host): unknown[]
    rowHeight: number
    /** Beside the filter. It is given the hosts that are left. */
    tools: Snippet<[readonly Host[]]>
    header: Snippet
    row: Snippet<[Host]>
  }
  const { hosts, nameOf, words, tools, ...table }: Props = $props()

  let search = $state('')
  const shown = $derived(hosts.filter((host) => matches(search, [nameOf(host), ...words(host)].join(' '))))
</script>

<div class="toolbar">
  <input type="search" aria-label="Filter hosts" placeholder="Filter hosts" bind:value={search} />
  {@render tools(shown)}
</div>
{#if shown.length > 0}
  <VirtualList items={shown} key={nameOf} {...table} />
{:else}
  <Empty title={hosts.length > 0 ? 'No host matches' : 'The inventory has no hosts'} />
{/if}
