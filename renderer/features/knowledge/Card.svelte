<script lang="ts">
  import type { Snippet } from 'svelte'

  const { name, kind, children }: { name: string; kind?: string; children: Snippet } = $props()
</script>

<section class="stack scroll" aria-label="About {name}">
  <h3><span class="mono">{name}</span> <span class="muted small">{kind}</span></h3>
  {@render children()}
</section>

<style>
  section {
    max-width: 520px;
    max-height: 340px;
    padding: 10px 12px;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  section > :global(*) {
    flex: none;
  }
  section :global(button.mono) {
    vertical-align: bottom;
  }
  .muted {
    font-weight: 400;
  }
</style>
