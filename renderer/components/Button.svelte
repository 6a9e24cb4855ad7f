<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'
  import type { Icon } from '../app/features'

  interface Props extends HTMLButtonAttributes {
    kind?: 'plain' | 'primary' | 'danger' | 'ghost'
    small?: boolean
    icon?: Icon
    /** The name of a button that has only an icon. */
    label?: string
  }
  const { kind = 'plain', small = false, icon: Glyph, label, children, ...rest }: Props = $props()
</script>

<button type="button" class={[kind, { compact: small, square: !children }]} aria-label={label} title={label} {...rest}>
  {#if Glyph}<Glyph size={small ? 14 : 15} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    --height: 28px;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    max-width: 100%;
    min-height: var(--height);
    padding: 2px 11px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    line-height: 1.3;
  }
  .compact {
    --height: 24px;
    padding: 2px 8px;
    font-size: var(--small);
  }
  .square {
    width: var(--height);
    padding: 0;
  }
  .plain {
    border-color: var(--border-strong);
    background: var(--raised);
  }
  .primary {
    background: var(--accent-fill);
    color: white;
  }
  .danger {
    background: var(--fail-fill);
    color: white;
  }
  .ghost {
    color: var(--muted);
  }
  .ghost:hover:enabled {
    color: var(--text);
  }
  button:hover:enabled {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  button:not(.ghost):focus-visible {
    outline-offset: 1px;
  }
  button:disabled {
    opacity: 0.45;
  }
</style>
