<script lang="ts">
  import { connection } from '../app/api.svelte'
  import { allCommands, handleShortcut, isEnabled, runCommand } from '../app/commands'
  import { dialogs } from '../app/dialogs.svelte'
  import { deliver } from '../app/drop'
  import { isDark, theme } from '../app/layout.svelte'
  import { shell } from '../app/shell'
  import { workspace } from '../app/workspace.svelte'
  import Banner from '../components/Banner.svelte'
  import Welcome from '../features/workspaces/Welcome.svelte'
  import DropZone from './DropZone.svelte'
  import Toasts from './Toasts.svelte'
  import Workbench from './Workbench.svelte'

  $effect.pre(() => {
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light'
    shell?.setTheme(theme.value)
  })

  shell?.onOpenFile(deliver)
  shell?.onCommand((id) => dialogs.open.length === 0 && runCommand(id))
  $effect(() => {
    shell?.setCommands(
      allCommands().map((command) => {
        const { id, title, menu, keys } = command
        return { id, title, menu, keys, enabled: isEnabled(command) }
      }),
    )
  })
</script>

<svelte:window onkeydowncapture={handleShortcut} />
<svelte:head><title>{workspace.isOpen ? `${workspace.current.name} – Phasecast` : 'Phasecast'}</title></svelte:head>

<div class="app fill">
  {#if connection.lost}
    <Banner tone="error">
      The connection to Phasecast’s service is lost. Trying again… If the service was restarted, open its new address.
    </Banner>
  {/if}
  {#if workspace.isOpen}<Workbench />{:else}<Welcome />{/if}
</div>
{#each dialogs.open as shown (shown)}<shown.component {...shown.props} />{/each}
<DropZone />
<Toasts />

<style>
  .app {
    height: 100%;
  }
</style>
