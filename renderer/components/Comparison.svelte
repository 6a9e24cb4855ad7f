<script lang="ts">
  import type { DialogProps } from '../app/dialogs.svelte'
  import type { Language } from '../editor/languages'
  import Dialog from './Dialog.svelte'
  import DiffView from './DiffView.svelte'

  const {
    title,
    close,
    ...texts
  }: { title: string; before: string; after: string; language?: Language } & DialogProps<void> = $props()
</script>

<Dialog {title} {close} width={900} height={560}><DiffView label={title} {...texts} /></Dialog>
