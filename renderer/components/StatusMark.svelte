<script lang="ts">
  import { STATUSES, type Look, type Status } from './status'

  const { status, label, size = 16 }: { status: Status; label?: string; size?: number } = $props()
  const look: Look = $derived(STATUSES[status])
</script>

<span
  role="img"
  aria-label={label ?? look.label}
  title={label ?? look.label}
  data-tone={look.tone}
  class={{ solid: look.solid }}
  style:width="{size}px"
  style:height="{size}px"
>
  <look.icon
    size={look.solid ? size - 4 : size}
    strokeWidth={look.solid ? 3 : 2}
    class={status === 'running' ? 'spin' : ''}
  />
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    color: var(--tone);
  }
  .solid {
    border-radius: 4px;
    background: var(--tone);
    color: var(--surface);
  }
</style>
