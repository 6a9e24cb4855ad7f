<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Tone } from './status'

  const { tone = 'neutral', title, children }: { tone?: Tone; title?: string; children: Snippet } = $props()
</script>

<span data-tone={tone} {title}>{@render children()}</span>

<style>
  span {
    flex: none;
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--tint);
    color: var(--tone);
    font: 500 11px/18px var(--font);
    white-space: nowrap;
  }
</style>
