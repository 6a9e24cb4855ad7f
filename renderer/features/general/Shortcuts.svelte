<script lang="ts">
  import { allCommands, keyLabel } from '../../app/commands'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import Dialog from '../../components/Dialog.svelte'

  const { close }: DialogProps<void> = $props()

  const OF_THE_EDITOR = [
    { title: 'Comment lines in or out', keys: ['$mod+/'] },
    { title: 'Move lines', keys: ['Alt+↑', 'Alt+↓'] },
    { title: 'Indent more or less', keys: ['$mod+]', '$mod+['] },
    { title: 'Select the next occurrence', keys: ['$mod+D'] },
  ]
  const rows = [...allCommands().filter(({ keys }) => keys), ...OF_THE_EDITOR]
</script>

<Dialog title="Keyboard shortcuts" width={820} {close}>
  <dl>
    {#each rows as { title, keys = [] } (title)}
      <div class="row">
        <dt class="grow">{title}</dt>
        <dd class="row">
          {#each keys.slice(0, 2) as binding (binding)}<kbd>{keyLabel(binding)}</kbd>{/each}
        </dd>
      </div>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    columns: 2;
    column-gap: 32px;
  }
  div {
    min-height: 31px;
    border-bottom: 1px solid var(--border);
    break-inside: avoid;
  }
  dd {
    gap: 4px;
  }
</style>
