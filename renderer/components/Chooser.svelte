<script lang="ts" module>
  export interface Choice {
    readonly title: string
    readonly detail?: string
    readonly keys?: string
    run(): unknown
  }
</script>

<script lang="ts">
  import Search from '@lucide/svelte/icons/search'
  import type { DialogProps } from '../app/dialogs.svelte'
  import { count, matches } from '../app/format'
  import { modal } from './modal'

  const { title, choices, close }: { title: string; choices: readonly Choice[] } & DialogProps<Choice> = $props()

  const MAX_SHOWN = 100
  const id = $props.id()
  let search = $state('')
  let index = $state(0)
  const leads = ({ title }: Choice): number => Number(title.toLowerCase().startsWith(search.trim().toLowerCase()))
  const found = $derived(
    choices
      .filter((choice) => matches(search, `${choice.title} ${choice.detail ?? ''}`))
      .sort((a, b) => leads(b) - leads(a)),
  )
  const shown = $derived(found.slice(0, MAX_SHOWN))

  $effect(() => document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' }))

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step) index = (index + step + shown.length) % shown.length
    else if (event.key === 'Enter' && shown[index]) close(shown[index])
    else return
    event.preventDefault()
  }
</script>

<dialog
  aria-label={title}
  onclose={() => close()}
  onclick={(event) => event.target === event.currentTarget && close()}
  {@attach modal}
>
  <div class="search row">
    <Search size={16} class="muted" />
    <input
      class="grow"
      role="combobox"
      aria-label={title}
      aria-expanded="true"
      aria-controls={id}
      aria-activedescendant="{id}-{index}"
      placeholder={title}
      bind:value={search}
      oninput={() => (index = 0)}
      {onkeydown}
    />
  </div>
  <ul {id} role="listbox" aria-label={title}>
    {#each shown as choice, at (choice)}
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <li
        id="{id}-{at}"
        class="row"
        role="option"
        aria-selected={at === index}
        onclick={() => close(choice)}
        onpointermove={() => (index = at)}
      >
        <span class="title truncate">{choice.title}</span>
        <span class="grow truncate muted small">{choice.detail}</span>
        {#if choice.keys}<kbd>{choice.keys}</kbd>{/if}
      </li>
    {:else}
      <li class="row muted">Nothing matches.</li>
    {/each}
  </ul>
  {#if found.length > shown.length}
    <p class="small muted" role="status">
      Only {MAX_SHOWN} of {count(found.length, 'choice')} are listed. Type to find the others.
    </p>
  {/if}
</dialog>

<style>
  dialog {
    width: 580px;
    margin-top: 72px;
    padding: 0;
    border: 0;
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }
  .search {
    padding: 8px 14px;
    border-bottom: 1px solid var(--border);
  }
  input {
    padding-left: 2px;
    border: 0;
    outline: 0;
    background: none;
    font-size: 14px;
  }
  ul {
    max-height: min(400px, 60vh);
    padding: 6px;
    overflow: auto;
  }
  p {
    padding: 8px 16px;
    border-top: 1px solid var(--border);
  }
  li {
    height: 32px;
    padding: 0 10px;
    border-radius: var(--radius);
    cursor: default;
  }
  [aria-selected='true'] {
    background: var(--selected);
  }
</style>
