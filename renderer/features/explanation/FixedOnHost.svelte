<script lang="ts">
  import { toast } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'

  const { key }: { key: string } = $props()

  async function mark(marked: string): Promise<void> {
    const others = (): string[] => workspace.current.fixedOnHost.filter((other) => other !== marked)
    await workspace.update({ fixedOnHost: [...others(), marked] })
    toast('Marked as fixed on the host.', {
      action: { title: 'Undo', run: () => workspace.update({ fixedOnHost: others() }) },
    })
  }
</script>

<span><Button small onclick={() => mark(key)}>Mark as fixed on the host</Button></span>
