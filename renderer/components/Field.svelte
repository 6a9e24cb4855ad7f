<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    label: string
    hint?: string
    error?: string
    /** One control, which takes the label, and any buttons after it. */
    children: Snippet
  }
  const { label, hint, error, children }: Props = $props()
  const id = $props.id()

  function describe(controls: HTMLElement): void {
    const control = controls.querySelector('input, select, textarea')
    control?.setAttribute('id', id)
    control?.setAttribute('aria-describedby', `${id}-hint`)
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  <div class="row" {@attach describe}>{@render children()}</div>
  {#if error || hint}<p id="{id}-hint" class={['small', { error }]}>{error ?? hint}</p>{/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 4px;
  }
  label {
    font-weight: 500;
  }
  .row > :global(:is(input, select, textarea)) {
    flex: 1;
  }
  p {
    color: var(--muted);
    overflow-wrap: anywhere;
  }
  .error {
    color: var(--fail);
  }
</style>
