<script lang="ts">
  import type { DialogProps } from '../app/dialogs.svelte'
  import Button from './Button.svelte'
  import Dialog from './Dialog.svelte'
  import Field from './Field.svelte'

  interface Props extends DialogProps<string> {
    title: string
    text?: string
    /** What the button that agrees says. */
    action: string
    danger?: boolean
    field?: { label: string; value?: string }
  }
  const { title, text, action, danger = false, field, close }: Props = $props()
  let answer = $derived(field?.value ?? '')
</script>

<Dialog {title} {close} onsubmit={() => close(answer)}>
  {#if text}<p class="muted">{text}</p>{/if}
  {#if field}
    <Field label={field.label}>
      <input autocomplete="off" bind:value={answer} />
    </Field>
  {/if}
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button
      type="submit"
      kind={danger ? 'danger' : 'primary'}
      disabled={field && !answer.trim()}
      data-first={field || danger ? undefined : ''}
    >
      {action}
    </Button>
  {/snippet}
</Dialog>

<style>
  p {
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
