<script lang="ts">
  import { pickPath } from '../app/ask'
  import type { PickOptions } from '../app/shell'
  import Button from './Button.svelte'
  import Field from './Field.svelte'

  interface Props {
    label: string
    kind: PickOptions['kind']
    value: string
    placeholder?: string
    hint?: string
    error?: string
  }
  let { label, kind, value = $bindable(), placeholder, hint, error }: Props = $props()

  async function browse(): Promise<void> {
    value = (await pickPath({ title: label, kind, start: value })) ?? value
  }
</script>

<Field {label} {hint} {error}>
  <input class="mono" {placeholder} bind:value />
  <Button onclick={browse}>Browse…</Button>
</Field>
