<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down'
  import Search from '@lucide/svelte/icons/search'
  import Settings from '@lucide/svelte/icons/settings'
  import { keyLabel, runCommand } from '../app/commands'
  import type { Pane } from '../app/features'
  import { layout } from '../app/layout.svelte'
  import { workspace } from '../app/workspace.svelte'
  import Button from '../components/Button.svelte'
  import Tabs from '../components/Tabs.svelte'
  import logo from '../logo.svg'
  import ThemeButton from './ThemeButton.svelte'

  const { views, view }: { views: readonly Pane[]; view: Pane } = $props()
</script>

<header class="row" data-region>
  <button
    class="workspace row"
    title="{workspace.current.name}: switch workspace"
    onclick={() => runCommand('workspace.switch')}
  >
    <img src={logo} alt="" width="22" height="22" />
    <h1 class="truncate">{workspace.current.name}</h1>
    <ChevronsUpDown size={14} class="muted" />
  </button>
  <Tabs label="Views" kind="pill" tabs={views} selected={view.id} onselect={(id) => layout.showView(id)} />
  <span class="grow"></span>
  <button class="search row" aria-label="Commands" title="Commands" onclick={() => runCommand('palette')}>
    <Search size={14} /> <span class="grow">Commands</span> <kbd>{keyLabel('$mod+K')}</kbd>
  </button>
  <span class="tools row">
    <ThemeButton />
    <Button kind="ghost" icon={Settings} label="Workspace settings" onclick={() => runCommand('workspace.settings')} />
  </span>
</header>

<style>
  header {
    flex: none;
    height: 44px;
    padding: 0 8px;
    border-bottom: 1px solid var(--border);
  }
  .workspace {
    flex: 0 1000 272px;
    min-width: 110px;
    height: 32px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  .workspace:hover {
    background: var(--hover);
  }
  h1 {
    font-size: 13px;
  }
  .search {
    flex: none;
    gap: 6px;
    width: 170px;
    height: 28px;
    padding: 0 4px 0 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: var(--muted);
  }
  .tools {
    gap: 2px;
  }
  /* The views need the room. */
  @media (width < 1120px) {
    .search {
      justify-content: center;
      width: 28px;
      padding: 0;
    }
    .search :is(span, kbd) {
      display: none;
    }
  }
</style>
