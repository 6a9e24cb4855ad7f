<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down'
  import { receiveDrop } from '../app/drop'
  import { workspace } from '../app/workspace.svelte'
  import Empty from '../components/Empty.svelte'

  let over = $state(false)
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false

  function ondragover(event: DragEvent): void {
    if (!hasFiles(event)) return
    event.preventDefault()
    over = true
  }

  /** In the capture phase, or the editor would paste a dropped log into the inventory. */
  function ondropcapture(event: DragEvent): void {
    if (!hasFiles(event)) return
    event.preventDefault()
    event.stopPropagation()
    over = false
    void receiveDrop([...event.dataTransfer!.files])
  }
</script>

<svelte:window {ondragover} {ondropcapture} ondragleave={(event) => (over &&= event.relatedTarget !== null)} />

{#if over}<div class="fill">
    <Empty
      icon={FileDown}
      title={workspace.isOpen ? 'Drop a recording, a log or a bundle' : 'Drop a bundle to open it'}
    />
  </div>{/if}

<style>
  div {
    position: fixed;
    z-index: 20;
    inset: 8px;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--surface) 88%, transparent);
    pointer-events: none;
  }
</style>
