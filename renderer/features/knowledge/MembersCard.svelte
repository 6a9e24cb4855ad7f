<script lang="ts">
  import type { HostRow } from '../../../simulator/queries/hosts'
  import Card from './Card.svelte'
  import { someOf } from '../../app/format'

  const {
    kind,
    name,
    members,
    labels,
  }: { kind: string; name: string; members: readonly HostRow[]; labels: readonly string[] } = $props()
</script>

<Card {name} {kind}>
  <div>
    {members.length > 0
      ? someOf(
          members.map((host) => host.name),
          8,
        )
      : 'No host is in it.'}
  </div>
  {#if labels.length > 0}
    <div>
      <div class="caption">Labels</div>
      {#each labels as label, index (index)}<div class="mono small">{label}</div>{/each}
    </div>
  {/if}
</Card>
