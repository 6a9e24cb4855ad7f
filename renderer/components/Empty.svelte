<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Icon } from '../app/features'

  const { icon: Glyph, title, children }: { icon?: Icon; title: string; children?: Snippet } = $props()
</script>

<div class="empty">
  {#if Glyph}<Glyph size={28} strokeWidth={1.5} />{/if}
  <h3>{title}</h3>
  {#if children}<div class="stack">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 0;
    padding: 12px 24px;
    color: var(--muted);
    text-align: center;
  }
  h3 {
    color: var(--text);
  }
  .stack {
    align-items: center;
    max-width: 380px;
    overflow-wrap: anywhere;
  }
</style>
