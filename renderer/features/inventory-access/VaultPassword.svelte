<script lang="ts">
  import { api } from '../../app/api.svelte'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'
  import { editor } from '../../editor/editor.svelte'

  const { close }: DialogProps<void> = $props()
  let password = $state('')

  async function unlock(): Promise<void> {
    await api.vault.unlock({ workspace: workspace.id, overlay: editor.overlay, password })
    close()
  }
</script>

<Dialog title="Unlock the vault" {close} onsubmit={unlock}>
  <Field label="Vault password" hint="It is never stored, and is forgotten when you close this workspace.">
    <input type="password" autocomplete="off" bind:value={password} />
  </Field>
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary" disabled={!password}>Unlock</Button>
  {/snippet}
</Dialog>
