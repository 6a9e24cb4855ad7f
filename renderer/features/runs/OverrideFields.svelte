<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import X from '@lucide/svelte/icons/x'
  import { tick } from 'svelte'
  import type { Overrides } from '../../../electron/service/runs'
  import type { TypedOverride } from '../../../electron/service/runs/overrides'
  import Button from '../../components/Button.svelte'
  import { runs } from './runs.svelte'
  import { typedValue } from './wording'

  /** `read` is what the service made of the rows. */
  let { rows = $bindable(), read }: { rows: TypedOverride[]; read: Overrides } = $props()

  let list: HTMLElement
  const earlier = $derived(Object.entries(runs.last ? runs.overridesOf(runs.last) : {}))

  const KINDS: Record<string, string> = { string: 'text', boolean: 'boolean', number: 'number', object: 'mapping' }
  const kindOf = (value: unknown): string => (Array.isArray(value) ? 'list' : (KINDS[typeof value] ?? ''))

  async function add(): Promise<void> {
    rows.push({ name: '', value: '' })
    await tick()
    list.querySelector<HTMLElement>('li:last-child input')?.focus()
  }
</script>

<section class="stack" aria-label="Overrides">
  <div class="row">
    <h3>Overrides</h3>
    <span class="grow small muted">For this run only, in a private file.</span>
    {#if rows.length === 0 && earlier.length > 0}
      <Button small onclick={() => (rows = earlier.map(([name, value]) => ({ name, value: typedValue(value) })))}>
        Use those of attempt {runs.last?.number}
      </Button>
    {/if}
    <Button small icon={Plus} onclick={add}>Add an override</Button>
  </div>
  <ul class="stack" bind:this={list} hidden={rows.length === 0}>
    {#each rows as row, index (row)}
      <li class="row">
        <input class="mono grow" aria-label="Variable" placeholder="variable" bind:value={row.name} />
        <input class="mono grow" aria-label="Value" placeholder="value" autocomplete="off" bind:value={row.value} />
        <span class="kind small muted">{kindOf(read[row.name.trim()])}</span>
        <Button kind="ghost" small icon={X} label="Remove this override" onclick={() => rows.splice(index, 1)} />
      </li>
    {/each}
  </ul>
</section>

<style>
  .kind {
    width: 52px;
  }
</style>
