<script lang="ts">
  import { speed } from './speed.svelte'

  const SPEEDS = { Slow: 0.5, Normal: 1, Fast: 4, 'Very fast': 20, 'All at once': 0 }
</script>

<label class="row small muted">
  Speed
  <select bind:value={speed.value}>
    {#each Object.entries(SPEEDS) as [title, value] (title)}<option {value}>{title}</option>{/each}
  </select>
</label>
