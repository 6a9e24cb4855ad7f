<script lang="ts">
  import { untrack } from 'svelte'
  import { api } from '../../app/api.svelte'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { count } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import { editor } from '../../editor/editor.svelte'
  import Contents from './Contents.svelte'
  import { EXTENSION, saveAs } from './save-as'

  const { close }: DialogProps<void> = $props()

  let withoutSecrets = $state(true)
  let replaceNames = $state(false)
  const draft = loaded(() =>
    api.bundles.draft({
      workspace: workspace.id,
      keepSecrets: !withoutSecrets,
      replaceNames,
      overlay: untrack(() => editor.overlay),
    }),
  )
  const preview = $derived(draft.loading ? undefined : draft.value)
  $effect(() => () => void api.bundles.discard())

  async function save(): Promise<void> {
    const subject = replaceNames ? 'site' : workspace.current.name
    if (preview && (await saveAs('Save the bundle', subject, EXTENSION, api.bundles.save))) close()
  }
</script>

<Dialog title="Export a bundle" width={1000} height={640} {close} onsubmit={save}>
  <div class="options row">
    <label class="row">
      <input type="checkbox" bind:checked={withoutSecrets} /> Leave out passwords, tokens and keys
    </label>
    <label class="row"><input type="checkbox" bind:checked={replaceNames} /> Replace host names and addresses</label>
  </div>
  {#if preview}
    {const { own, bundled } = $derived(preview.verdicts)}
    {#if !withoutSecrets}<Banner tone="warning">Whoever gets this bundle can read your secrets.</Banner>{/if}
    {#if own === bundled}
      <Banner>
        The bundle predicts the same: {own}.
        {#if withoutSecrets}Stand-ins took the place of {count(preview.secrets, 'secret')}.{/if}
      </Banner>
    {:else}
      <Banner tone="warning">
        The bundle predicts differently: {bundled}. Here it is: {own}. The verdict rests on something that is replaced
        or stays on this machine.
      </Banner>
    {/if}
    <Contents {preview} />
  {:else if draft.loading}
    <p class="waiting muted" role="status">Gathering the files, and predicting the bundle…</p>
  {:else}
    <Banner tone="error">{draft.error}</Banner>
  {/if}
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    <Button kind="primary" type="submit" disabled={!preview}>Save…</Button>
  {/snippet}
</Dialog>

<style>
  .options {
    gap: 24px;
    padding: 0 20px 12px;
  }
  .waiting {
    margin: auto;
  }
</style>
