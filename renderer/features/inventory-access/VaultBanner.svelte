<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round'
  import { untrack } from 'svelte'
  import { api } from '../../app/api.svelte'
  import { runCommand } from '../../app/commands'
  import { someOf } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import { editor } from '../../editor/editor.svelte'

  const locked = loaded(() =>
    prediction.state === 'done'
      ? api.vault.locked({ workspace: workspace.id, overlay: untrack(() => editor.overlay) })
      : undefined,
  )
</script>

{#if locked.value?.length}
  <Banner>
    What is encrypted in {someOf(locked.value.map((path) => editor.label(path)))} counts as unknown until you give the password.
    {#snippet actions()}<Button small icon={KeyRound} onclick={() => runCommand('vault.unlock')}>
        Unlock…
      </Button>{/snippet}
  </Banner>
{/if}
