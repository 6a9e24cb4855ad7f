<script lang="ts">
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles'
  import type { Fix } from '../../../simulator/base/span'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import { editor } from '../../editor/editor.svelte'
  import Slot from '../../frame/Slot.svelte'

  /** `subject` is the key of the finding, or the path of the failing task, that the fixes are for. */
  const {
    fixes,
    subject,
    primary = false,
  }: { fixes: readonly Fix[]; subject?: string | null; primary?: boolean } = $props()
</script>

{#each fixes as fix, index (index)}
  <div class="row">
    <Button
      kind={primary && index === 0 ? 'primary' : 'plain'}
      small
      icon={WandSparkles}
      disabled={prediction.state !== 'done'}
      onclick={() => editor.apply(fix)}
    >
      {fix.title}
    </Button>
    <Slot name="fix" props={{ fix, subject: subject ?? undefined }} />
  </div>
{/each}

<style>
  div {
    flex-wrap: wrap;
  }
</style>
