<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import Search from '@lucide/svelte/icons/search'
  import { api } from '../../../app/api.svelte'
  import Button from '../../../components/Button.svelte'
  import Empty from '../../../components/Empty.svelte'
  import StatusMark from '../../../components/StatusMark.svelte'
  import Tabs from '../../../components/Tabs.svelte'
  import { terminals } from './terminals.svelte'
  import TerminalView from './TerminalView.svelte'

  const views: Record<string, TerminalView | null> = $state({})
  const { tabs, selected } = $derived(terminals)
</script>

{#if selected}
  <div class="bar row">
    <div class="grow row">
      <Tabs
        label="Terminals"
        kind="pill"
        {tabs}
        selected={selected.id}
        onselect={(id) => terminals.show(id)}
        closable={(tab) => tab !== terminals.run}
        onclose={(id) => api.terminals.close(id)}
      >
        {#snippet after(tab)}{#if tab === terminals.run}<StatusMark status="running" size={12} />{/if}{/snippet}
      </Tabs>
    </div>
    <Button
      kind="ghost"
      small
      icon={Search}
      label="Find in the terminal"
      onclick={() => views[selected.id]?.openSearch()}
    />
    <Button kind="ghost" small icon={Plus} label="New shell" onclick={() => terminals.openShell()} />
  </div>
  {#each tabs as { id } (id)}<TerminalView {id} active={id === selected.id} bind:this={views[id]} />{/each}
{:else}
  <Empty title="Runs show here, and ask here for any passwords">
    <Button small icon={Plus} onclick={() => terminals.openShell()}>New shell</Button>
  </Empty>
{/if}

<style>
  .bar {
    --bar: 30px;
    flex: none;
    gap: 2px;
    padding: 2px 8px 0;
  }
</style>
