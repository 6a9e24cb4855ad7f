<script lang="ts">
  import type { AttemptView } from '../../../electron/service/runs'
  import Button from '../../components/Button.svelte'
  import { keepOverrides } from './actions'
  import { runs } from './runs.svelte'

  const { attempt }: { attempt: AttemptView } = $props()
</script>

{#if Object.keys(runs.overridesOf(attempt)).length > 0}
  <div><Button small onclick={() => keepOverrides(attempt)}>Write the overrides into the inventory</Button></div>
{/if}
