<script lang="ts">
  import { dropTarget } from '../../app/drop'
  import PathList from './PathList.svelte'

  let {
    near,
    recordings = $bindable(),
    facts = $bindable(),
  }: { near?: string; recordings: string[]; facts: string[] } = $props()

  $effect(() => {
    dropTarget.take = (path) => (recordings = [...new Set([...recordings, path])])
    return () => delete dropTarget.take
  })
</script>

<div>
  <PathList label="Recordings and logs" hint="Optional. Add them, or drop them here." {near} bind:paths={recordings} />
  <PathList label="Host facts" hint="Optional. Without them, hosts count as healthy." {near} bind:paths={facts} />
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
</style>
