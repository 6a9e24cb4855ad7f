<script lang="ts">
  import type { DiskFile } from '../../../electron/service/files/disk-file'
  import { showDialog } from '../../app/dialogs.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Comparison from '../../components/Comparison.svelte'
  import { editor } from '../../editor/editor.svelte'
  import type { OpenFile } from '../../editor/open-file.svelte'
  import { revert } from '../../editor/session'

  const { file, disk }: { file: OpenFile; disk: DiskFile } = $props()

  const compare = (): Promise<void> =>
    showDialog(Comparison, {
      title: 'From the file on disk to your text',
      before: disk.text,
      after: file.text,
      language: file.language,
    })
</script>

<Banner tone="warning">
  {#if disk.hash}
    This file changed on disk while you had unsaved text. Whichever you give up is kept in History.
  {:else}
    This file is no longer on disk.
  {/if}
  {#snippet actions()}
    {#if disk.hash}
      <Button small onclick={compare}>Compare</Button>
      <Button small onclick={() => revert(file)}>Use the disk’s</Button>
    {/if}
    <Button small onclick={() => editor.save(file, disk)}>
      {disk.hash ? 'Save mine over it' : 'Save it again'}
    </Button>
  {/snippet}
</Banner>
